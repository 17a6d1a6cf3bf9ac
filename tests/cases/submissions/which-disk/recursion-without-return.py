def which_disk(m):
    if m % 2 == 1:
        return 1
    which_disk(m // 2) + 1
