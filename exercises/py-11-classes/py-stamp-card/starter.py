class StampCard:
    def __init__(self, needed):
        self.stamps = 0
        # What else does the card have to remember?

    # Write is_full and buy here.


card = StampCard(2)
print(card.stamps)
