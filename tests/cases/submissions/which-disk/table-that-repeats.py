def which_disk(m):
    pattern = [4, 1, 2, 1, 3, 1, 2, 1]
    return pattern[m % 8]
