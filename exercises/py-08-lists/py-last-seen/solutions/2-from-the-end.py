def last_seen(photos, animal):
    i = len(photos) - 1
    while i >= 0 and photos[i] != animal:
        i -= 1
    return i
