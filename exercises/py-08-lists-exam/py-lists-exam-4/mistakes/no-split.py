def long_words(sentence, size):
    found = []
    for word in sentence:
        if len(word) >= size and word[0] == "{{letter}}":
            found.append(word)
    return found
