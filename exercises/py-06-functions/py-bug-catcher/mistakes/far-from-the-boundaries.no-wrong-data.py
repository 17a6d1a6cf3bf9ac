from given import can_ride


def ride_works():
    return can_ride(150) and not can_ride(100) and not can_ride(200)
