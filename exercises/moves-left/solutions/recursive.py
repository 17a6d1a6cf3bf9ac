def moves_left(pegs: str, goal: str = "C") -> int:
    if not pegs:
        return 0
    smaller, biggest = pegs[:-1], pegs[-1]
    if biggest == goal:
        return moves_left(smaller, goal)
    (spare,) = set("ABC") - {biggest, goal}
    return moves_left(smaller, spare) + (1 << len(smaller))
