def move(square: int, roll: int) -> int:
    return 30 - abs(30 - square - roll)
