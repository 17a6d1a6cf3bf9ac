def winning_square(board, mark):
    for line in LINES:
        if board[line[0]] == mark and board[line[1]] == mark and board[line[2]] == ".":
            return line[2]
    return -1
