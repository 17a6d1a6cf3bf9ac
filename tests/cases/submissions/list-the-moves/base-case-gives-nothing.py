def moves(n, start="A", spare="B", goal="C"):
    if n == 0:
        return
    return moves(n - 1, start, goal, spare) + [(start, goal)] + moves(n - 1, spare, start, goal)
