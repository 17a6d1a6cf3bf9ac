class Peg:
    def __init__(self):
        self.disks = []

    def push(self, disk):
        for below in self.disks:
            if below < disk:
                raise ValueError(f"{disk} cannot go on {below}")
        self.disks.append(disk)

    def pop(self):
        if self.disks:
            return self.disks.pop()
        raise ValueError("No disks")

    def move_to(self, other):
        disk = self.pop()
        try:
            other.push(disk)
        except ValueError:
            self.push(disk)
            raise
