from given import Parcel


def weight_for(parcels: list[Parcel], town: str) -> int:
    total = 0
    for parcel in parcels:
        if parcel.town == town:
            total += parcel.weight
    return total
