def is_mirror(word):
    if ___:
        return True
    if ___:
        return False
    return is_mirror(___)
