from given import Parcel


def cost_for(parcels, town):
    return 0


van = [Parcel("Lima", 4), Parcel("Cusco", 9), Parcel("Lima", 3)]
print(cost_for(van, "Lima"))
