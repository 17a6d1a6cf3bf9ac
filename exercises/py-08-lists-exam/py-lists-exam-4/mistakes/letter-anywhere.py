def long_words(sentence, size):
    found = []
    for word in sentence.split():
        if len(word) >= size and "{{letter}}" in word:
            found.append(word)
    return found
