from given import can_ride


def ride_works():
    if can_ride(119) or can_ride(191):
        return False
    return can_ride(150) and can_ride(120) and can_ride(190)
