def moves_left(pegs):
    total = 0
    goal = "C"
    for disk in range(len(pegs), 0, -1):
        if pegs[disk] != goal:
            total += 2 ** (disk - 1)
            goal = "ABC".replace(goal, "").replace(pegs[disk], "")
    return total
