def long_words(sentence, size):
    words = sentence.split()
    for word in words:
        if len(word) < size:
            words.remove(word)
    return words
