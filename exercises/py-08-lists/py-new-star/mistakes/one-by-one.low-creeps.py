def is_known(stars, distance):
    low = 0
    high = len(stars) - 1
    while low <= high:
        middle = (low + high) // 2
        if stars[middle] == distance:
            return True
        elif stars[middle] < distance:
            low += 1
        else:
            high = middle - 1
    return False
