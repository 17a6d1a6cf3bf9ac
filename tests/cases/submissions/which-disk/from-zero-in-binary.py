def which_disk(m):
    return bin(m)[::-1].index("1")
