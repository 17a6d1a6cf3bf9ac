class Peg:
    def __init__(self) -> None:
        self.disks: list[int] = []

    def push(self, disk: int) -> None:
        if len(self.disks) > 0 and disk > self.disks[-1]:
            raise ValueError("That disk is too big")
        self.disks.append(disk)

    def pop(self) -> int:
        if len(self.disks) == 0:
            raise ValueError("This peg is empty")
        return self.disks.pop()

    def move_to(self, other: "Peg") -> None:
        if len(self.disks) == 0:
            raise ValueError("There is no disk to move")
        other.push(self.disks[-1])
        self.pop()
