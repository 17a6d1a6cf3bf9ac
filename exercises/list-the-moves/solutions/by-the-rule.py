def moves(n: int) -> list[list[str]]:
    # Each peg has a floor that is bigger than any disk.
    pegs = {"A": list(range(n + 1, 0, -1)), "B": [n + 1], "C": [n + 1]}
    pairs = ["AC", "AB", "BC"] if n % 2 else ["AB", "AC", "BC"]
    played: list[list[str]] = []
    while len(pegs["C"]) <= n:
        start, goal = sorted(pairs[len(played) % 3], key=lambda peg: pegs[peg][-1])
        pegs[goal].append(pegs[start].pop())
        played.append([start, goal])
    return played
