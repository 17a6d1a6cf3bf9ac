from given import LINES


def winning_square(board, mark):
    # Which empty square gives this mark three in a line?
    return 0


print(winning_square("XX.O..O..", "X"))
