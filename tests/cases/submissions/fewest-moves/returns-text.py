def fewest_moves(n):
    return str(2 ** n - 1)
