def check(case: tuple[object, ...], expected: list[float], got: list[float]) -> bool | str:
    """Only the end counts, so a program may list the snails first, or say "4 of 6 finished"."""
    finished, best = expected
    if got[-1:] == [best] and finished in got[-3:-1]:
        return True
    # Without a space, "1,999" is read as one number.
    if best >= 100 and got[-1:] == [finished * 1000 + best]:
        return True
    if len(got) < 2:
        return "Print two numbers: how many snails finished, and then the best time."
    if got[-2:] == [best, finished]:
        return "Print how many snails finished first, and the best time after it."
    return (
        f"Your last two numbers are {got[-2]:g} and {got[-1]:g}. "
        f"But {finished:g} snails finished, and the best time is {best:g}."
    )
