def step(number):
    total = 0
    while number > 0:
        total += number % 10
        number = number // 10
    return total


def is_happy(number):
    return False


def next_happy(number):
    return 0
