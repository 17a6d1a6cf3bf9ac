def moves(n):
    return [("A", "B"), ("B", "C")]
