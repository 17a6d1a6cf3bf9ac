class Ferry:
    def __init__(self, spaces: int, limit: int) -> None:
        self.spaces = spaces
        self.limit = limit
        self.cars: list[int] = []

    def drive_on(self, weight: int) -> None:
        if len(self.cars) >= self.spaces:
            raise ValueError("No space")
        if sum(self.cars) + weight > self.limit:
            raise ValueError("Too heavy")
        self.cars.append(weight)
