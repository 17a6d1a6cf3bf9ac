from given import LINES


def has_won(board, mark):
    for line in LINES:
        if board[line[0]] + board[line[1]] + board[line[2]] == mark * 3:
            return True
    return False


def winning_square(board, mark):
    for square in range(9):
        after = board[:square] + mark + board[square + 1 :]
        if board[square] == "." and has_won(after, mark):
            return square
    return -1
