def new_volume(volume, change):
    volume = ___
    # Not above 10
    volume = ___(volume, 10)
    # Not below 0
    volume = ___
    ___ volume
