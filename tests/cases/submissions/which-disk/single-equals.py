def which_disk(m):
    if m = 1:
        return 1
