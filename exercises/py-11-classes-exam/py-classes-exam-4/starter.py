from given import Parcel


def weight_for(parcels, town):
    return 0


van = [Parcel("Lima", 4), Parcel("Cusco", 9), Parcel("Lima", 3)]
print(weight_for(van, "Lima"))
