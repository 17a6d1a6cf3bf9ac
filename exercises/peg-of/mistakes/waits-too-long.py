def peg_of(n, k, m):
    times = m // 2**k
    route = "ACB" if (n - k) % 2 == 0 else "ABC"
    return route[times % 3]
