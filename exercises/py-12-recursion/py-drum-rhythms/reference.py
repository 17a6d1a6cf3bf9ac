def rhythms(beats: int) -> int:
    if beats == 1:
        return 1
    if beats == 2:
        return 2
    return rhythms(beats - 1) + rhythms(beats - 2)
