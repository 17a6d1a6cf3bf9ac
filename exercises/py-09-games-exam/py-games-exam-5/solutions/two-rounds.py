def clue(secret, guess):
    signs = []
    for letter in guess:
        if secret.count(letter) > 0:
            signs.append("?")
        else:
            signs.append("-")
    for i in range(len(secret)):
        if secret[i] == guess[i]:
            signs[i] = "+"
    return "".join(signs)
