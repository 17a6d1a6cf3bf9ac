def which_disk(m: int) -> int:
    return (m ^ (m - 1)).bit_length()
