def moves_left(pegs):
    # pegs[0] is the peg of the smallest disk, and pegs[-1] of the biggest.
    return 0


print(moves_left('BA'))
