def moves(n):
    return [("ACB"[(m & m - 1) % 3], "ACB"[((m | m - 1) + 1) % 3]) for m in range(1, 2**n)]
