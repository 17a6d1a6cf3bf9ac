def which_disk(m):
    if m % 2 == 0:
        return 2
    return 1
