def on_door(number):
    found = 0
    while number > 0:
        if number % 10 == {{digit}}:
            found += 1
        number = number // 10
    return found


def in_street(last):
    total = 0
    for number in range(1, last + 1):
        total += on_door(number)
    return total
