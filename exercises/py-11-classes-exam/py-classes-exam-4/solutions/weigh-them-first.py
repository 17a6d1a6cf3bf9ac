def cost_for(parcels, town):
    weights = []
    for parcel in parcels:
        if parcel.town == town:
            weights.append(parcel.weight)
    return {{fee}} * len(weights) + {{rate}} * sum(weights)
