def clue(secret, guess):
    return ""
