import re


def check(case: tuple[object, ...], expected: str, got: str) -> bool | str:
    """The last number counts, even if a line of words comes after it."""
    total, shown = numbers(expected)[-1], numbers(got)
    if not shown:
        return "Your program printed no number. Print the total, even if it is 0."
    return shown[-1] == total or f"Your last number is {shown[-1]:g}, but the total is {total:g}."


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]
