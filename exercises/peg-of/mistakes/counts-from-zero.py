def peg_of(n, k, m):
    times = (m + 2**k) // 2 ** (k + 1)
    route = "ACB" if (n - k) % 2 == 1 else "ABC"
    return route[times % 3]
