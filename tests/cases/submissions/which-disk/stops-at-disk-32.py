def which_disk(m):
    return min((m & -m).bit_length(), 32)
