from textwrap import dedent


def rows(text: str) -> list[str]:
    """The rows of stars, without any margin that all of them share."""
    lines = [line.rstrip() for line in text.splitlines() if set(line) - {" "} == {"*"}]
    return dedent("\n".join(lines)).splitlines()


def check(case: tuple[int], expected: str, got: str) -> bool | str:
    right, drawn = rows(expected), rows(got)
    if not drawn:
        return "Print a row for each disk, with only spaces and stars in it."
    if len(drawn) != len(right):
        return (
            f"Count your rows of stars. The tower needs {len(right)}, and yours has {len(drawn)}."
        )
    for number, (want, have) in enumerate(zip(right, drawn, strict=True), 1):
        if want.count("*") != have.count("*"):
            return (
                f"Count the stars in row {number}. "
                f"It needs {want.count('*')}, and has {have.count('*')}."
            )
        if " " in have.strip():
            return "Put no spaces between the stars."
    return drawn == right or "The stars are right. Check the spaces before them."
