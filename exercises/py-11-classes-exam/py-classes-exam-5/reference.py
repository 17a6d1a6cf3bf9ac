class Hero:
    def __init__(self, name: str) -> None:
        self.name = name
        self.gems = 0

    def collect(self, number: int) -> None:
        self.gems += number

    def level(self) -> int:
        return self.gems // {{step}} + 1

    def __str__(self) -> str:
        return f"{self.name} is on level {self.level()}"
