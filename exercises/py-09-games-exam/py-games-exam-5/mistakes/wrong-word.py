def clue(secret, guess):
    signs = ""
    for i in range(len(guess)):
        if guess[i] == secret[i]:
            signs += "{{same}}"
        elif secret[i] in guess:
            signs += "{{moved}}"
        else:
            signs += "{{absent}}"
    return signs
