def which_disk(m):
    return 1 if m % 2 else 1 + which_disk(int(m / 2))
