class Jug:
    def __init__(self, size: int) -> None:
        self.size = size
        self.water = 0

    def fill(self) -> None:
        self.water = self.size

    def empty(self) -> None:
        self.water = 0

    def pour_into(self, other: "Jug") -> None:
        amount = min(self.water, other.size - other.water)
        self.water -= amount
        other.water += amount

    def __str__(self) -> str:
        return f"{self.water}/{self.size}"
