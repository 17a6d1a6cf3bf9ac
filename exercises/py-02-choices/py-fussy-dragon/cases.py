def allowed(food: str, count: int) -> bool:
    return food in ("coal", "chilli", "cake", "rice", "soup", "apples") and 0 <= count <= 20


def plates() -> list[tuple[str, int]]:
    return [("coal", 2), ("coal", 3), ("chilli", 6), ("coal", 7), ("chilli", 0)]
