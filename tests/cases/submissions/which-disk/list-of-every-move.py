def which_disk(m):
    seen = [0] * m
    return (m & -m).bit_length()
