def new_volume(volume, change):
    volume = volume + change
    # Not above 10
    volume = min(volume, 10)
    # Not below 0
    volume = abs(volume)
    return volume
