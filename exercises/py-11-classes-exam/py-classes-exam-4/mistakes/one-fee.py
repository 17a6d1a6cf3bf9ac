def cost_for(parcels, town):
    weight = 0
    for parcel in parcels:
        if parcel.town == town:
            weight += parcel.weight
    if weight == 0:
        return 0
    return {{fee}} + {{rate}} * weight
