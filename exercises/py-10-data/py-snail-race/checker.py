import re


def check(case: tuple[object, ...], expected: str, got: str) -> bool | str:
    """Only the last two numbers count, so a program may list the snails first."""
    finished, best = numbers(expected)
    shown = numbers(got)[-2:]
    if shown == [finished, best]:
        return True
    if len(shown) < 2:
        return "Print two numbers: how many snails finished, and then the best time."
    if shown == [best, finished]:
        return "Print how many snails finished first, and the best time after it."
    return (
        f"Your last two numbers are {shown[0]:g} and {shown[1]:g}. "
        f"But {finished:g} snails finished, and the best time is {best:g}."
    )


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]
