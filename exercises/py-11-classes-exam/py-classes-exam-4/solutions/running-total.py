def cost_for(parcels, town):
    total = 0
    for parcel in parcels:
        if parcel.town == town:
            total += {{fee}} + {{rate}} * parcel.weight
    return total
