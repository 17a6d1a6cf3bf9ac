def which_disk(m):
    return True if m % 2 else (m & -m).bit_length()
