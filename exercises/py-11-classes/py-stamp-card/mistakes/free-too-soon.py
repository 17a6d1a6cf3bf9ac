class StampCard:
    def __init__(self, needed):
        self.stamps = 0
        self.needed = needed

    def is_full(self):
        return self.stamps == self.needed

    def buy(self, price):
        self.stamps += 1
        if self.stamps == self.needed:
            self.stamps = 0
            return 0
        return price
