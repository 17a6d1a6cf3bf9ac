class Jug:
    def __init__(self, size):
        self.size = size
        self.water = 0

    # Write the four methods here.


big = Jug(5)
small = Jug(3)
print(big)
