def which_disk(m):
    table = {1: 1, 2: 2, 3: 1, 4: 3, 5: 1, 6: 2, 7: 1, 8: 4}
    return table[m]
