def step(number):
    return (number // 10) ** 2 + (number % 10) ** 2


def is_happy(number):
    return False


def next_happy(number):
    return 0
