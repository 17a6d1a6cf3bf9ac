def has_twins(word):
    for i in range(len(word) - 1):
        if word[i] == word[i + 1]:
            return True
    return False
