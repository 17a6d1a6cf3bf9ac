def last_seen(photos, animal):
    position = -1
    for i in range(len(photos)):
        if photos[i] == animal:
            position = i
    return position
