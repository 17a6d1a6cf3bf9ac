def worth(text):
    total = 0
    for character in text:
        if character.isalpha():
            total += ord(character) - 64
    return total
