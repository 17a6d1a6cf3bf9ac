class Lane:
    def __init__(self, room):
        self.room = room
        self.cars = []

    # Write park, leave and in_the_way here.
