class Lane:
    def __init__(self, room: int) -> None:
        self.room = room
        self.cars: list[str] = []

    def park(self, car: str) -> None:
        if len(self.cars) >= self.room:
            raise ValueError("The lane is full")
        self.cars.append(car)

    def leave(self) -> str:
        if len(self.cars) == 0:
            raise ValueError("The lane is empty")
        return self.cars.pop()

    def seconds_for(self, car: str) -> int:
        position = 0
        while self.cars[position] != car:
            position += 1
        return (len(self.cars) - position - 1) * {{each}} + {{own}}
