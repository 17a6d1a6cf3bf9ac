COUNT = int("{{count}}")


def messages(*patterns: str) -> list[tuple[str, ...]]:
    return [tuple(pattern[:COUNT]) for pattern in patterns]


def examples() -> list[tuple[str, ...]]:
    return messages("1101000", "0001101")


def others() -> list[tuple[str, ...]]:
    return messages("1000000", "1111111", "0101110", "1011001", "1110101")


def allowed(*bits: object) -> bool:
    return len(bits) == COUNT and all(str(bit) in ("0", "1") for bit in bits)
