def moves(n, start="A", spare="B", goal="C"):
    if n == 0:
        return []
    first = moves(n - 1, start, goal, spare)
    first = first.append((start, goal))
    return first + moves(n - 1, spare, start, goal)
