class Hero:
    def __init__(self, name):
        self.name = name
        self.gems = 0

    def collect(self, number):
        self.gems = number

    def level(self):
        return self.gems // {{step}} + 1

    def __str__(self):
        return f"{self.name} is on level {self.level()}"
