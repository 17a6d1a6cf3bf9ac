def long_words(sentence, size):
    words = sentence.split()
    for word in words:
        if len(word) < size or word[0] != "{{letter}}":
            words.remove(word)
    return words
