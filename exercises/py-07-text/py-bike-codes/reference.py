def is_bike_code(code: str) -> bool:
    return len(code) == 5 and code[:2].isalpha() and code[2:].isdigit()
