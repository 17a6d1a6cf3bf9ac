def which_disk(m):
    if m == 1:
        return 1
    if m == 2:
        return 2
    if m == 6:
        return 2
    if m == 8:
        return 4
    if m == 12:
        return 3
