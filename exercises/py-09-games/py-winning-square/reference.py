from given import LINES


def winning_square(board: str, mark: str) -> int:
    for line in LINES:
        marks = [board[square] for square in line]
        if sorted(marks) == [".", mark, mark]:
            return int(line[marks.index(".")])
    return -1
