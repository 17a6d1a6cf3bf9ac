def which_disk(m):
    if m % 2 == 1:
        return 1
    elif m % 2 == 0:
        return 2
    elif m % 4 == 0:
        return 3
    elif m % 8 == 0:
        return 4
