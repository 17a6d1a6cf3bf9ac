def check(case: tuple[object, ...], expected: list[float], got: list[float]) -> bool | str:
    """Passes the two answers among a few other numbers, such as the square's."""
    grains, kilograms = expected
    if len(got) > 12:
        return "It prints too many numbers. Print the answers for just one square."
    if grains not in got:
        return f"Square {case[0]} has {grains} grains, but your program did not print {grains}."
    if kilograms in got[got.index(grains) + 1 :]:
        return True
    return f"The grains are right. After them, it should print the kilograms: {kilograms}."
