def peg_of(n: int, k: int, m: int) -> str:
    times = (m + 2 ** (k - 1)) // 2**k
    route = "ACB" if (n - k) % 2 == 0 else "ABC"
    return route[times % 3]
