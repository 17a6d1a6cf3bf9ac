def moves(n, start, spare, goal):
    if n > 0:
        yield from moves(n - 1, start, goal, spare)
        yield n, goal
        yield from moves(n - 1, spare, start, goal)


def peg_of(n, k, m):
    peg = "A"
    for _, (disk, goal) in zip(range(m), moves(n, "A", "B", "C")):
        if disk == k:
            peg = goal
    return peg
