def digit_at(number, place):
    return number // 10**place % 10


def step(number):
    total = 0
    for place in range(5):
        total += digit_at(number, place) ** 2
    return total


def is_happy(number):
    while True:
        if number == 1:
            return True
        if number == 4:
            return False
        number = step(number)


def next_happy(number):
    for bigger in range(number + 1, 10001):
        if is_happy(bigger):
            return bigger
