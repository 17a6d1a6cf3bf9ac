def on_door(number):
    if number % 10 == {{digit}}:
        return 1
    return 0


def in_street(last):
    total = 0
    for number in range(1, last + 1):
        total += on_door(number)
    return total
