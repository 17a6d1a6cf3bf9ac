def worth(text: str) -> int:
    return sum(ord(letter) - 65 + int("{{a}}") for letter in text.upper() if letter.isalpha())
