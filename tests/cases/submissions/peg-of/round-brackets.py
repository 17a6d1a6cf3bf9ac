def peg_of(n, k, m):
    times = (m + 2 ** (k - 1)) // 2 ** k
    pegs = "ACB" if (n - k) % 2 == 0 else "ABC"
    return pegs(times % 3)
