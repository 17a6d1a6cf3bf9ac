def is_bike_code(code):
    return code[:2].isalpha() and code[2:].isdigit()
