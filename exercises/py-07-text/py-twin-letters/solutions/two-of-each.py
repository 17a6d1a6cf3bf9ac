def has_twins(word):
    found = False
    for letter in word:
        if letter + letter in word:
            found = True
    return found
