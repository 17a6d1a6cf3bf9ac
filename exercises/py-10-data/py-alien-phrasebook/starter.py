def translate(message, book):
    words = []
    for word in ___:
        if ___:
            words.append(___)
        else:
            words.append(___)
    return " ".join(words)
