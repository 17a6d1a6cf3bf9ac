def moves(n):
    return [("B", "C")]
