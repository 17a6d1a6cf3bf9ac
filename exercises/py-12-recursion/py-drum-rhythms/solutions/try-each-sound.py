def rhythms(beats):
    if beats == 0:
        return 1
    count = 0
    for sound in [1, 2]:
        if sound <= beats:
            count += rhythms(beats - sound)
    return count
