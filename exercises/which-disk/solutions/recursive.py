def which_disk(m: int) -> int:
    if m % 2 == 1:
        return 1
    return which_disk(m // 2) + 1
