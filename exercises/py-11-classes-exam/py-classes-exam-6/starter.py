class Lane:
    def __init__(self, room):
        self.room = room
        self.cars = []

    # Write park, leave and seconds_for here.
