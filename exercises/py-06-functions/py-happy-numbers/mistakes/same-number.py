def step(number):
    total = 0
    while number > 0:
        total += (number % 10) ** 2
        number = number // 10
    return total


def is_happy(number):
    while number != 1 and number != 4:
        number = step(number)
    return number == 1


def next_happy(number):
    while not is_happy(number):
        number += 1
    return number
