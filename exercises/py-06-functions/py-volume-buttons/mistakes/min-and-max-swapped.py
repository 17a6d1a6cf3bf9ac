def new_volume(volume, change):
    volume = volume + change
    # Not above 10
    volume = max(volume, 10)
    # Not below 0
    volume = min(volume, 0)
    return volume
