def move(square: int, roll: int) -> int:
    end = int("{{end}}")
    return end - abs(end - square - roll)
