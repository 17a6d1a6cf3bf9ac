class Animal:
    def __init__(self, name, food):
        self.name = name
        self.food = food

    def is_hungry(self):
        return self.food < 3

    def feed(self):
        self.food += 5
