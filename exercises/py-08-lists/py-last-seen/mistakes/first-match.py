def last_seen(photos, animal):
    for i in range(len(photos)):
        if photos[i] == animal:
            return i
    return -1
