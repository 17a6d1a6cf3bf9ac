class Lift:
    def __init__(self, top):
        top = top
        self.floor = 0

    def up(self):
        if self.floor < self.top:
            floor = self.floor + 1

    def down():
        if self.floor > 0:
            self.floor = self.floor - 1


lift = Lift(5)
lift.up()
lift.up()
lift.down()
print(lift.floor)
