def peg_of(n, k, m):
    return "abc"[((m >> k - 1) + 1 >> 1) * (2 - (n - k) % 2) % 3]
