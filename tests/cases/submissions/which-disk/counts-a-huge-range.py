def which_disk(m):
    return (len(range(m)) & -m).bit_length()
