def fewest_moves(n):
    moves = 2 ** n - 1
    return "It takes " + moves + " moves"
