def cost_for(parcels, town):
    total = 0
    for parcel in parcels:
        total += {{fee}} + {{rate}} * parcel.weight
    return total
