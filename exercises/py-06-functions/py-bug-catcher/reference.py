from given import can_ride


def ride_works() -> bool:
    return all(map(can_ride, (120, 150, 190))) and not any(map(can_ride, (-5, 119, 191)))
