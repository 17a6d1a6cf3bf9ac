def step(number: int) -> int:
    return sum(int(digit) ** 2 for digit in str(number))


def is_happy(number: int) -> bool:
    while number not in (1, 4):
        number = step(number)
    return number == 1


def next_happy(number: int) -> int:
    number += 1
    while not is_happy(number):
        number += 1
    return number
