class Parcel:
    def __init__(self, town, weight):
        self.town = town
        self.weight = weight
