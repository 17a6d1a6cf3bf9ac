# These cases give part marks to a program that prints both answers in any way.
ANY_LAYOUT = {("Zainab", "Library"), ("Mateo", "Garage")}


def check(case: tuple[str, ...], expected: str, got: str) -> bool | str:
    if tuple(case) in ANY_LAYOUT:
        has_both = all(word.lower() in got.lower() for word in case)
        return has_both or "It should print the name and the room."
    sign = expected.strip()
    return sign.lower() in got.lower() or f"The sign should be `{sign}`."
