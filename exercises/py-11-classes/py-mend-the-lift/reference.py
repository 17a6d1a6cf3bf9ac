class Lift:
    def __init__(self, top: int) -> None:
        self.top = top
        self.floor = 0

    def up(self) -> None:
        if self.floor < self.top:
            self.floor = self.floor + 1

    def down(self) -> None:
        if self.floor > 0:
            self.floor = self.floor - 1
