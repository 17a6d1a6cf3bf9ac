def long_words(sentence, size):
    found = []
    for word in sentence:
        if len(word) >= size:
            found.append(word)
    return found
