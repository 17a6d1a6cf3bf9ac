def no_spoilers(message, secrets):
    words = message.split()
    for i in range(len(words)):
        if words[i] in secrets[:1]:
            words[i] = "???"
    return " ".join(words)
