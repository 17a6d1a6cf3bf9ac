def long_words(sentence, size):
    found = []
    word = ""
    for character in sentence + " ":
        if character != " ":
            word += character
        else:
            if len(word) >= size and word[0] == "{{letter}}":
                found.append(word)
            word = ""
    return found
