END = int("{{end}}")


def examples() -> list[tuple[int, int]]:
    return [(10, 4), (END - 2, 5)]


def small() -> list[tuple[int, int]]:
    return [*examples(), (END - 4, 4), (END - 4, 6)]


def forwards() -> list[tuple[int, int]]:
    return [(0, 1), (17, 6), (END - 7, 6), (END - 6, 6), (END - 1, 1)]


def bounces() -> list[tuple[int, int]]:
    return [(END - 1, 2), (END - 1, 6), (END - 3, 5), (END - 2, 6)]


def allowed(square: int, roll: int) -> bool:
    return 0 <= square < END and 1 <= roll <= 6
