def on_door(number):
    return 0


def in_street(last):
    return 0
