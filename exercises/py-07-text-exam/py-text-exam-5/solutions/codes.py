def worth(text):
    total = 0
    for character in text.upper():
        if character.isalpha():
            total += ord(character) - ord("A") + {{a}}
    return total
