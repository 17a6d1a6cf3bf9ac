def worth(text: str) -> int:
    return sum(ord(letter) - 64 for letter in text.upper() if letter.isalpha())
