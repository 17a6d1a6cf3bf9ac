def new_volume(volume, change):
    volume = change + volume
    # Not above 10
    volume = min(volume, 10)
    # Not below 0
    volume = (volume + abs(volume)) // 2
    return volume
