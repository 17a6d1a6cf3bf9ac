def moves_left(pegs):
    total = 0
    goal = "C"
    for disk in range(len(pegs), 0, -1):
        peg = pegs[disk - 1]
        if peg != goal:
            total += 2 ** (disk - 1) - 1
            goal = "ABC".replace(goal, "").replace(peg, "")
    return total
