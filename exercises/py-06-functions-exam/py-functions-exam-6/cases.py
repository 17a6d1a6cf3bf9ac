DIGIT = int("{{digit}}")


def calls(function: str, *numbers: int) -> str:
    return "\n".join(f"{function}({number})" for number in numbers)


def examples() -> list[str]:
    return [calls("on_door", DIGIT * 101 + 10), calls("in_street", DIGIT + 10)]


def doors() -> list[str]:
    return [
        calls("on_door", 1, DIGIT, 101, 10 + DIGIT),
        calls("on_door", DIGIT * 10, DIGIT * 1111, 9999, DIGIT * 1010 + 1),
    ]


def streets() -> list[str]:
    return [calls("in_street", 1, 25, 200), calls("in_street", DIGIT, DIGIT * 11)]


def probes() -> list[str]:
    return [calls("on_door", 6, DIGIT, DIGIT * 110), calls("in_street", 2, 100)]
