class Hero:
    def __init__(self, name):
        self.name = name
        self.gems = 0
        self.reached = 1

    def collect(self, number):
        self.gems = self.gems + number
        while self.gems >= self.reached * {{step}}:
            self.reached += 1

    def level(self):
        return self.reached

    def __str__(self):
        return self.name + " is on level " + str(self.reached)
