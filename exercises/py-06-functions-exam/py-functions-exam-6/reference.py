def on_door(number: int) -> int:
    return str(number).count("{{digit}}")


def in_street(last: int) -> int:
    return sum(on_door(number + 1) for number in range(last))
