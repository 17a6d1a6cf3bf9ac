def free_drinks(bottles: int, swap: int) -> int:
    if bottles < swap:
        return 0
    return 1 + free_drinks(bottles - swap + 1, swap)
