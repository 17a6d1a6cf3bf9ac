def peg_of(n, k, m):
    times = (m + 2 ** (k - 1)) // 2**k
    route = [0, 2, 1] if (n - k) % 2 == 0 else [0, 1, 2]
    return route[times % 3]
