def add_up(n: int) -> int:
    return n * (n + 1) // 2
