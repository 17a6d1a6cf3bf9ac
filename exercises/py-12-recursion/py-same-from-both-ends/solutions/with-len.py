def is_mirror(word):
    if word == "" or len(word) == 1:
        return True
    if word[0] != word[len(word) - 1]:
        return False
    return is_mirror(word[1 : len(word) - 1])
