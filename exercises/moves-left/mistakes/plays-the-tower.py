def gather(pegs, n, goal):
    if n == 0:
        return 0
    if pegs[n - 1] == goal:
        return gather(pegs, n - 1, goal)
    moves = gather(pegs, n - 1, "ABC".replace(goal, "").replace(pegs[n - 1], ""))
    pegs[n - 1] = goal
    return moves + 1 + gather(pegs, n - 1, goal)


def moves_left(pegs):
    return gather(list(pegs), len(pegs), "C")
