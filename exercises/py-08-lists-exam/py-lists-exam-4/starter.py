def long_words(sentence, size):
    return []


print(long_words("{{long}} {{short}} elephant {{medium}}", 4))
