class Lift:
    def __init__(self, top):
        self.top = top
        self.floor = 0

    def up(self):
        if self.floor <= self.top:
            self.floor = self.floor + 1

    def down(self):
        if self.floor > 0:
            self.floor = self.floor - 1
