# These cases give part marks to a program that prints both answers in any way.
ANY_LAYOUT = {("Zainab", "Library"), ("Mateo", "Garage")}


def check(case: tuple[str, ...], expected: str, got: str) -> bool | str:
    if tuple(case) in ANY_LAYOUT:
        return all(word in got for word in case) or "It should print the name and the room."
    sign = expected.strip()
    return sign.lower() in got.lower() or f"The sign should be `{sign}`."
