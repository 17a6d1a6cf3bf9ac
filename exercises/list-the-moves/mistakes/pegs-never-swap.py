def moves(n):
    if n == 0:
        return []
    return moves(n - 1) + [("A", "C")] + moves(n - 1)
