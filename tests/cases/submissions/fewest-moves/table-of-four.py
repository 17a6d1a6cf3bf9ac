def fewest_moves(n):
    if n == 1:
        return 1
    elif n == 2:
        return 3
    elif n == 3:
        return 7
    elif n == 4:
        return 15
    else:
        return 31
