def move(square, roll):
    return 0
