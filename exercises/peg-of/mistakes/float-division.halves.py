def peg_of(n, k, m, start="A", spare="B", goal="C"):
    half = 2**n / 2
    if k == n:
        return start if m < half else goal
    if m < half:
        return peg_of(n - 1, k, m, start, goal, spare)
    return peg_of(n - 1, k, m - half, spare, start, goal)
