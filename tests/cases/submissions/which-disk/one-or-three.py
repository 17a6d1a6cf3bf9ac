def which_disk(m):
    if m == 1 or 3 or 5 or 7:
        return 1
    elif m == 2 or 6:
        return 2
    else:
        return 3
