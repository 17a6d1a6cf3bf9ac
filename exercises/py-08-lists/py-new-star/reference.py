def is_known(stars: list[float], distance: float) -> bool:
    low, high = 0, len(stars) - 1
    while low <= high:
        middle = (low + high) // 2
        if stars[middle] == distance:
            return True
        if stars[middle] < distance:
            low = middle + 1
        else:
            high = middle - 1
    return False
