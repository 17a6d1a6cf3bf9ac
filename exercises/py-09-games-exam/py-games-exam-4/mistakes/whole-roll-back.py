def move(square, roll):
    if square + roll > {{end}}:
        return {{end}} - roll
    return square + roll
