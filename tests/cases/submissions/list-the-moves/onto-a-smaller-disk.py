def moves(n):
    return [("A", "C")] * n
