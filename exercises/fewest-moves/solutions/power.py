def fewest_moves(n: int) -> int:
    return (1 << n) - 1
