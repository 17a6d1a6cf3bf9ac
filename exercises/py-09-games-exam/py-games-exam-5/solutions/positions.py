def clue(secret, guess):
    signs = ""
    for i in range(len(guess)):
        if guess[i] == secret[i]:
            signs += "+"
        elif guess[i] in secret:
            signs += "?"
        else:
            signs += "-"
    return signs
