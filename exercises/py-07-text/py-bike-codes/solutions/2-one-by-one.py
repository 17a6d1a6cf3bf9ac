def is_bike_code(code):
    if len(code) != 5:
        return False
    for i in range(5):
        if i < 2 and code[i].lower() not in "abcdefghijklmnopqrstuvwxyz":
            return False
        if i >= 2 and code[i] not in "0123456789":
            return False
    return True
