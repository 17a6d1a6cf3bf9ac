def step(number):
    total = 0
    while number > 0:
        total += (number % 10) ** 2
        number = number // 10
    return total


def is_happy(number):
    return step(number) == 1


def next_happy(number):
    return 0
