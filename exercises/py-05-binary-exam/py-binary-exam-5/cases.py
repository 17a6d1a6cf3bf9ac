COUNT = int("{{count}}")


def messages(*patterns: str) -> list[tuple[str, ...]]:
    return [tuple(pattern[:COUNT]) for pattern in patterns]


def examples() -> list[tuple[str, ...]]:
    return messages("110100", "000110")


def others() -> list[tuple[str, ...]]:
    return messages("100000", "111111", "010111", "101100")


def allowed(*bits: object) -> bool:
    return len(bits) == COUNT and all(str(bit) in ("0", "1") for bit in bits)
