def check(case: tuple[object, ...], expected: list[float], got: list[float]) -> bool | str:
    """Passes the answer among a few other numbers, such as those that were typed."""
    answer = expected[0]
    if not got:
        return f"It did not show a number. The answer is {answer}."
    if len(got) > 12:
        return "It shows too many numbers. Show just the answer."
    return answer in got or f"The answer is {answer}, and your program did not show that number."
