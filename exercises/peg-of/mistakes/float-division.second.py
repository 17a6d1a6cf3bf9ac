def peg_of(n, k, m):
    times = int((m // 2 ** (k - 1) + 1) / 2)
    route = "ACB" if (n - k) % 2 == 0 else "ABC"
    return route[times % 3]
