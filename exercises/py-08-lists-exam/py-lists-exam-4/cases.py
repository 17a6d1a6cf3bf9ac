# These start with the task's letter, and have 3, 5 and 7 letters.
SHORT, MEDIUM, LONG = "{{short}}", "{{medium}}", "{{long}}"

# Between them, these have every variant's letter, but never at the start.
INSIDE = "umbrella actor endless office eight awake improve"


def examples() -> list[tuple[str, int]]:
    return [(f"{LONG} {SHORT} elephant {MEDIUM}", 4), (f"a {MEDIUM} and a {LONG}", 6)]


def same_letter() -> list[tuple[str, int]]:
    return [(LONG, 2), (f"{MEDIUM} {SHORT} {LONG}", 4), (f"{LONG} {MEDIUM} {LONG}", 6)]


def other_letters() -> list[tuple[str, int]]:
    return [(f"orange {LONG} island {MEDIUM}", 4), (f"{MEDIUM} {INSIDE}", 2)]


def exact() -> list[tuple[str, int]]:
    return [(f"{SHORT} {MEDIUM} {LONG}", 5), (f"{SHORT} ant", 3), ("{{letter}} a", 1)]


def many_short() -> list[tuple[str, int]]:
    return [(f"{SHORT} {SHORT} is in a {LONG}", 4), ("it is up", 3), (MEDIUM, 9)]


def probes() -> list[tuple[str, int]]:
    return [(SHORT, 3), (f"{SHORT} {SHORT} {LONG}", 4), (f"apple {LONG}", 4), (INSIDE, 4)]
