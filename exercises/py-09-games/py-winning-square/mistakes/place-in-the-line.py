from given import LINES


def winning_square(board, mark):
    for line in LINES:
        marks = board[line[0]] + board[line[1]] + board[line[2]]
        if marks.count(mark) == 2 and "." in marks:
            return marks.find(".")
    return -1
