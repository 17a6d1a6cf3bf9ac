ROOM = int("{{room}}")

type Case = tuple[list[int], int]


def books(count: int) -> list[int]:
    return list(range(2, 2 * count + 1, 2))


def full_and_nearly_full(*numbers: int) -> list[Case]:
    return [(books(count), book) for book in numbers for count in (ROOM - 1, ROOM)]


def examples() -> list[Case]:
    return [([10, 20, 40], 30), (books(ROOM), 3)]


def between() -> list[Case]:
    return full_and_nearly_full(5, 2 * ROOM - 3)


def start_or_same() -> list[Case]:
    return [*full_and_nearly_full(1, 6), ([1, 3, 3, 3, 8], 3)]


def at_the_end() -> list[Case]:
    return [*full_and_nearly_full(50), (books(ROOM), 2 * ROOM - 1)]


def probes() -> list[Case]:
    return [([2], 1), ([2], 3), ([], 1), ([1, 2, 3], 2), ([1, 3, 4], 2), (books(ROOM), 1)]
