from given import LINES


def winning_square(board, mark):
    for line in LINES:
        mine = 0
        empty = -1
        for square in line:
            if board[square] == mark:
                mine += 1
            elif board[square] == ".":
                empty = square
        if mine == 2 and empty != -1:
            return empty
    return -1
