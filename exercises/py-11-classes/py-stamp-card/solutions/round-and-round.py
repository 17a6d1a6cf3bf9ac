class StampCard:
    def __init__(self, needed):
        self.stamps = 0
        self.round = needed + 1

    def is_full(self):
        return self.stamps + 1 == self.round

    def buy(self, price):
        self.stamps = (self.stamps + 1) % self.round
        if self.stamps == 0:
            price = 0
        return price
