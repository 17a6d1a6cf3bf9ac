class Jug:
    def __init__(self, size):
        self.size = size
        self.water = 0

    def fill(self):
        self.water = self.size

    def empty(self):
        self.water = 0

    def pour_into(self, other):
        while self.water > 0 and other.water < other.size:
            self.water -= 1
            other.water += 1

    def __str__(self):
        return str(self.water) + "/" + str(self.size)
