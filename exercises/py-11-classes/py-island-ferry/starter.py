class Ferry:
    def __init__(self, spaces, limit):
        self.spaces = spaces
        self.limit = limit
        self.cars = []

    def drive_on(self, weight):
        self.cars.append(weight)


ferry = Ferry(3, 10)
for weight in [6, 5, 4]:
    try:
        ferry.drive_on(weight)
    except ValueError:
        print("Refused", weight)
print(ferry.cars)
