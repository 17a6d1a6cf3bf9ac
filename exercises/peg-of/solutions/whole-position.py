def position(n: int, m: int, start: str, spare: str, goal: str) -> str:
    if n == 0:
        return ""
    half = 1 << (n - 1)
    if m < half:
        return position(n - 1, m, start, goal, spare) + start
    return position(n - 1, m - half, spare, start, goal) + goal


def peg_of(n: int, k: int, m: int) -> str:
    return position(n, m, "A", "B", "C")[k - 1]
