def check(case: tuple[str, list[str]], expected: str, got: object) -> bool:
    """The words have to be right and apart, but a space too many does not count."""
    return isinstance(got, str) and got.split() == expected.split()
