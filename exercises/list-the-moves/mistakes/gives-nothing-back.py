def moves(n, start="A", spare="B", goal="C"):
    if n > 0:
        moves(n - 1, start, goal, spare)
        print((start, goal))
        moves(n - 1, spare, start, goal)
