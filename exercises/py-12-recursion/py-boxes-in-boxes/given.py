class Box:
    def __init__(self, coins, boxes):
        self.coins = coins
        self.boxes = boxes
