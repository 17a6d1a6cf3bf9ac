def unpack(packed):
    row = ""
    for character in packed:
        if character.isdigit():
            row += row[-1] * int(character)
        else:
            row += character
    return "{{frame}}" + row + "{{frame}}"
