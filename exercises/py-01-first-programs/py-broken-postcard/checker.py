import re


def words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.lower())) + " "


def check(case: tuple[str, ...], expected: str, got: str) -> bool | str:
    """Passes a postcard that has the three lines, and any others."""
    for line in (f"Dear {case[0]}", f"I am in {case[1]}", "Wish you were here!"):
        if words(line) not in words(got):
            return f"Your postcard should say `{line}`."
    return True
