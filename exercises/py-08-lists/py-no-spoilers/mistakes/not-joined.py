def no_spoilers(message, secrets):
    words = message.split()
    for i in range(len(words)):
        if words[i] in secrets:
            words[i] = "???"
    return words
