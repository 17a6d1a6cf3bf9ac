from given import can_ride


def ride_works():
    if not can_ride(150) or not can_ride(120) or not can_ride(190):
        return False
    if can_ride(119) or can_ride(191) or can_ride(-5):
        return False
    return True
