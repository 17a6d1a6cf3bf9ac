def worth(text):
    total = 0
    for character in text.upper():
        total += ord(character) - 65 + {{a}}
    return total
