def allowed(way: str, second: str | int) -> bool:
    if way == "left":
        return second in ("yes", "no")
    return way == "right" and second in range(11)


def lake() -> list[tuple[str, str]]:
    return [("left", "yes"), ("left", "no")]


def door() -> list[tuple[str, int]]:
    return [("right", knocks) for knocks in (0, 2, 3, 4, 10)]
