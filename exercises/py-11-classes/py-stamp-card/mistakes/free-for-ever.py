class StampCard:
    def __init__(self, needed):
        self.stamps = 0
        self.needed = needed

    def is_full(self):
        return self.stamps == self.needed

    def buy(self, price):
        if self.stamps == self.needed:
            return 0
        self.stamps += 1
        return price
