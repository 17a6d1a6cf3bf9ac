def move(square, roll):
    return square + roll
