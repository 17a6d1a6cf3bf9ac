from given import can_ride


def ride_works():
    if can_ride(120) or can_ride(190):
        return False
    return can_ride(150)
