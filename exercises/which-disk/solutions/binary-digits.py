def which_disk(m: int) -> int:
    digits = bin(m)
    return len(digits) - digits.rindex("1")
