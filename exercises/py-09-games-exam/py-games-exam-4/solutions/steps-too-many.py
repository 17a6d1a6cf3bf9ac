def move(square, roll):
    square += roll
    if square > 30:
        extra = square - 30
        square = 30 - extra
    return square
