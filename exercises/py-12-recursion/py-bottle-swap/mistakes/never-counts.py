def free_drinks(bottles, swap):
    if bottles < swap:
        return 0
    return free_drinks(bottles - swap + 1, swap)
