def check(case: tuple[str, ...], expected: str, got: str) -> bool | str:
    """Passes the team's name among any other words."""
    name = expected.strip()
    if any(name.lower() in " ".join(line.lower().split()) for line in got.splitlines()):
        return True
    return f"It should say `{name}` on one line, with a space between the two words."
