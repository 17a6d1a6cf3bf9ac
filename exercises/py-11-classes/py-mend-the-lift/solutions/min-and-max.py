class Lift:
    def __init__(self, top):
        self.floor = 0
        self.top = top

    def up(self):
        self.floor = min(self.floor + 1, self.top)

    def down(self):
        self.floor = max(self.floor - 1, 0)
