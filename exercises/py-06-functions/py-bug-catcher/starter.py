from given import can_ride


def ride_works():
    # A normal height
    if can_ride(150) != True:
        return False
    # Add your tests here.

    return True


print(ride_works())
