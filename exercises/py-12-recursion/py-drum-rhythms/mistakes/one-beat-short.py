def rhythms(beats):
    if beats == 1:
        return 1
    if beats == 2:
        return 1
    return rhythms(beats - 1) + rhythms(beats - 2)
