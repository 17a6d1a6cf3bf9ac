def new_volume(volume, change):
    volume = change
    # Not above 10
    volume = min(volume, 10)
    # Not below 0
    volume = max(volume, 0)
    return volume
