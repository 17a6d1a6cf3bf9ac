def free_drinks(bottles, swap):
    if bottles < swap:
        return 0
    return 1 + free_drinks(bottles - swap, swap)
