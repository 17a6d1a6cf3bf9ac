def clue(secret, guess):
    signs = ""
    for i in range(len(guess)):
        if guess[i] == secret[i]:
            signs += "{{same}}"
        else:
            signs += "{{absent}}"
    return signs
