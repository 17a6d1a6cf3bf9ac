def peg_of(n, k, m):
    return "ABC"[((m >> k - 1) + 1 >> 1) * (2 - (min(n, 9) - k) % 2) % 3]
