def long_words(sentence, size):
    return []


print(long_words("my purple bicycle is new", 5))
