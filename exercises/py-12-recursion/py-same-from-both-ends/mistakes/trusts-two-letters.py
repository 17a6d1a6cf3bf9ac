def is_mirror(word):
    if len(word) <= 2:
        return True
    if word[0] != word[-1]:
        return False
    return is_mirror(word[1:-1])
