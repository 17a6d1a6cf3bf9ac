def long_words(sentence: str, size: int) -> list[str]:
    return [word for word in sentence.split() if len(word) >= size and word[0] == "{{letter}}"]
