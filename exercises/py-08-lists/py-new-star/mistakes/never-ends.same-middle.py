def is_known(stars, distance):
    low = 0
    high = len(stars) - 1
    middle = (low + high) // 2
    while low <= high:
        if stars[middle] == distance:
            return True
        elif stars[middle] < distance:
            low = middle + 1
        else:
            high = middle - 1
    return False
