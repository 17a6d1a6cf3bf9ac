def allowed(hour: int, clouds: str) -> bool:
    return 0 <= hour <= 23 and clouds in ("yes", "no")


def evening() -> list[tuple[int, str]]:
    return [(19, "no"), (20, "no"), (23, "no"), (21, "yes")]


def morning() -> list[tuple[int, str]]:
    return [(0, "no"), (4, "no"), (5, "no"), (2, "yes"), (10, "yes")]
