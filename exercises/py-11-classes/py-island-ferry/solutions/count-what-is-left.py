class Ferry:
    def __init__(self, spaces, limit):
        self.spaces_left = spaces
        self.tonnes_left = limit
        self.cars = []

    def drive_on(self, weight):
        if self.spaces_left > 0 and weight <= self.tonnes_left:
            self.spaces_left -= 1
            self.tonnes_left -= weight
            self.cars.append(weight)
        else:
            raise ValueError("Please wait for the next ferry")
