def move(square, roll):
    if square + roll > 30:
        return 30 - roll
    return square + roll
