def check(case: tuple[object, ...], expected: list[float], got: list[float]) -> bool | str:
    """Only the last number counts, whichever line it is on."""
    if not got:
        return "Your program printed no number."
    if got[-1] == expected[-1]:
        return True
    return f"The last number that you print should be {expected[-1]}, but it was {got[-1]}."
