class Jug:
    def __init__(self, size):
        self.size = size
        self.water = 0

    def fill(self):
        self.water = self.size

    def empty(self):
        self.water = 0

    def pour_into(self, other):
        amount = min(self.water, other.size - other.water)
        self.water -= amount
        other.water += amount

    def __str__(self):
        return f"{self.water}/{self.size}"
