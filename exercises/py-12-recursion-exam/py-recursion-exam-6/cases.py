Case = tuple[list[int], int]

BAD = int("{{bad}}")
GOOD = [coin for coin in range(2, 10) if coin != BAD]


def examples() -> list[Case]:
    return [([20, 1, 10], 11), ([20, 1, 10], 2), ([10, BAD], 10 + BAD)]


def small() -> list[Case]:
    return [([], 0), ([], 2), ([10], 10), ([10], 20), ([10, 1], 1), ([10, 1], 11), *examples()]


def refused() -> list[Case]:
    return [
        ([BAD], BAD),
        ([BAD, 20], 20),
        ([BAD, BAD, 20], 20 + BAD),
        ([30, GOOD[0]], 30 + GOOD[0]),
        ([GOOD[-1]], GOOD[-1]),
    ]


def full() -> list[Case]:
    purse = [20, BAD, 11, 20, 50, 20]
    return [(purse, 71), (purse, 72), (purse, 40 + BAD), ([17, 25, 19, 14, 16, 11], 44)]
