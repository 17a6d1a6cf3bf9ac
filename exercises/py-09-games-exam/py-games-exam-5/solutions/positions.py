def clue(secret, guess):
    signs = ""
    for i in range(len(guess)):
        if guess[i] == secret[i]:
            signs += "{{same}}"
        elif guess[i] in secret:
            signs += "{{moved}}"
        else:
            signs += "{{absent}}"
    return signs
