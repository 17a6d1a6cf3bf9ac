def clue(secret, guess):
    signs = ""
    for i in range(len(guess)):
        if guess[i] in secret:
            signs += "{{moved}}"
        elif guess[i] == secret[i]:
            signs += "{{same}}"
        else:
            signs += "{{absent}}"
    return signs
