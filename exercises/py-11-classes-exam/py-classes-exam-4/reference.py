from given import Parcel


def cost_for(parcels: list[Parcel], town: str) -> int:
    total = 0
    for parcel in parcels:
        if parcel.town == town:
            total += {{fee}} + {{rate}} * parcel.weight
    return total
