def peg_of(n: int, k: int, m: int) -> str:
    start, spare, goal = "A", "B", "C"
    for disk in range(n, k, -1):
        half = 2 ** (disk - 1)
        if m < half:
            spare, goal = goal, spare
        else:
            m -= half
            start, spare = spare, start
    return start if m < 2 ** (k - 1) else goal
