def worth(text):
    total = 0
    for character in text:
        total += ord(character) - 64
    return total
