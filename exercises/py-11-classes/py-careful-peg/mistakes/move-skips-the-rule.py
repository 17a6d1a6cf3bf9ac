class Peg:
    def __init__(self):
        self.disks = []

    def push(self, disk):
        if len(self.disks) > 0 and disk > self.disks[-1]:
            raise ValueError("That disk is too big")
        self.disks.append(disk)

    def pop(self):
        if len(self.disks) == 0:
            raise ValueError("This peg is empty")
        return self.disks.pop()

    def move_to(self, other):
        if len(self.disks) == 0:
            raise ValueError("There is no disk to move")
        other.disks.append(self.pop())
