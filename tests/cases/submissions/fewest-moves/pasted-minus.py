def fewest_moves(n):
    return 2 ** n − 1
