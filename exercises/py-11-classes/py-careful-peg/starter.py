class Peg:
    def __init__(self):
        self.disks = []

    # Write push, pop and move_to here.


a = Peg()
b = Peg()
print(a.disks, b.disks)
