from given import can_ride


def ride_works():
    for height in range(-10, 250):
        should_ride = height >= 120 and height <= 190
        if can_ride(height) != should_ride:
            return False
    return True
