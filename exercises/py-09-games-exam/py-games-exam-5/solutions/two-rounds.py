def clue(secret, guess):
    signs = []
    for letter in guess:
        if secret.count(letter) > 0:
            signs.append("{{moved}}")
        else:
            signs.append("{{absent}}")
    for i in range(len(secret)):
        if secret[i] == guess[i]:
            signs[i] = "{{same}}"
    return "".join(signs)
