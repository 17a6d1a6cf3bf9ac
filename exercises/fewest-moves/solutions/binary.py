def fewest_moves(n: int) -> int:
    return int("1" * n, 2)
