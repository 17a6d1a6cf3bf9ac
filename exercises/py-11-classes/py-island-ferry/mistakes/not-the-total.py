class Ferry:
    def __init__(self, spaces, limit):
        self.spaces = spaces
        self.limit = limit
        self.cars = []

    def drive_on(self, weight):
        if len(self.cars) >= self.spaces:
            raise ValueError("No space")
        if weight > self.limit:
            raise ValueError("Too heavy")
        self.cars.append(weight)
