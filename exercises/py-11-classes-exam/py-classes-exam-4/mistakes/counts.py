def weight_for(parcels, town):
    total = 0
    for parcel in parcels:
        if parcel.town == town:
            total += 1
    return total
