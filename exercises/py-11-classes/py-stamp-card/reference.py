class StampCard:
    def __init__(self, needed: int) -> None:
        self.stamps = 0
        self.needed = needed

    def is_full(self) -> bool:
        return self.stamps == self.needed

    def buy(self, price: int) -> int:
        if self.stamps == self.needed:
            self.stamps = 0
            return 0
        self.stamps += 1
        return price
