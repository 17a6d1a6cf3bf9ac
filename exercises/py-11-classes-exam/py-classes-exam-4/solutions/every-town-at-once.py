def weight_for(parcels, town):
    weights = {}
    for parcel in parcels:
        weights[parcel.town] = weights.get(parcel.town, 0) + parcel.weight
    return weights.get(town, 0)
