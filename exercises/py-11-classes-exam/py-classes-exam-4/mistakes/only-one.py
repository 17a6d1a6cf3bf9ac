def weight_for(parcels, town):
    total = 0
    for parcel in parcels:
        if parcel.town == town:
            total = parcel.weight
    return total
