def which_disk(m):
    return (m ^ (m - 1)).bit_length() - 1
