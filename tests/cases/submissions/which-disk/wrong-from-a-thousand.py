def which_disk(m):
    return (m & -m).bit_length() if m < 1000 else 0
