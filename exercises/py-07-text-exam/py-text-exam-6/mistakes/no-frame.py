def unpack(packed):
    row = ""
    for character in packed:
        if character.isdigit():
            row += row[-1] * (int(character) - 1)
        else:
            row += character
    return row
