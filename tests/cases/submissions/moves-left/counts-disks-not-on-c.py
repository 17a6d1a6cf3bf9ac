def moves_left(pegs):
    count = 0
    for peg in pegs:
        if peg == "A" or "B":
            count += 1
    return count
