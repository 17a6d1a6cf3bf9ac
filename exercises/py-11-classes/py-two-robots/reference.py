class Robot:
    def __init__(self, name, step):
        self.name = name
        self.step = step
        self.place = 0

    def walk(self):
        self.place = self.place + self.step


small = Robot("Pip", {{short}})
big = Robot("Bo", {{long}})
small.walk()
big.walk()
small.walk()
small.walk()
print(small.name, small.place)
print(big.name, big.place)
