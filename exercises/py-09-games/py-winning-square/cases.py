LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def allowed(board: str, mark: str) -> bool:
    if len(board) != 9 or set(board) - set("XO.") or mark not in ("X", "O"):
        return False
    wins = set()
    for line in LINES:
        marks = "".join(board[int(square)] for square in line)
        if marks in ("XXX", "OOO"):
            return False
        if marks.count(mark) == 2 and "." in marks:
            wins.add(line[marks.index(".")])
    return len(wins) <= 1 and abs(board.count("X") - board.count("O")) <= 1
