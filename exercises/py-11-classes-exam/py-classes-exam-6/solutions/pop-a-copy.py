class Lane:
    def __init__(self, room):
        self.free = room
        self.cars = []

    def park(self, car):
        if self.free == 0:
            raise ValueError("Full")
        self.free -= 1
        self.cars.append(car)

    def leave(self):
        if self.cars:
            self.free += 1
            return self.cars.pop()
        raise ValueError("Empty")

    def seconds_for(self, car):
        copy = self.cars[:]
        count = 0
        while copy.pop() != car:
            count += 1
        return {{own}} + count * {{each}}
