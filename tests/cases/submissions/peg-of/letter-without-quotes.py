def peg_of(n, k, m):
    return A
