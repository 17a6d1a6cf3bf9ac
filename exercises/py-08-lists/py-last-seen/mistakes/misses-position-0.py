def last_seen(photos, animal):
    for i in range(len(photos) - 1, 0, -1):
        if photos[i] == animal:
            return i
    return -1
