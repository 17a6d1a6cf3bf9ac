def weight_for(parcels, town):
    total = 0
    for parcel in parcels:
        total += parcel.weight
    return total
