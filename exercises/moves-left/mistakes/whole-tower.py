def moves_left(pegs):
    return 2 ** len(pegs) - 1
