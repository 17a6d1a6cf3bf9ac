def worth(text):
    total = 0
    for character in text.upper():
        total += ord(character) - 64
    return total
