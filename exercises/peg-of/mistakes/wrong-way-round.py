def peg_of(n, k, m):
    times = (m + 2 ** (k - 1)) // 2**k
    route = "ABC" if (n - k) % 2 == 0 else "ACB"
    return route[times % 3]
