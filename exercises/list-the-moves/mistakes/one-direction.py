def moves(n):
    return [("ABC"[(m & m - 1) % 3], "ABC"[((m | m - 1) + 1) % 3]) for m in range(1, 2**n)]
