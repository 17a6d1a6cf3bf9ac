def worth(text):
    total = 0
    for character in text:
        total += ord(character) - 65 + {{a}}
    return total
