import re


def check(case: tuple[str, ...], expected: str, got: str) -> bool | str:
    """Passes the address among any other words."""
    address = expected.strip()
    if re.search(rf"(?<![\w@]){re.escape(address)}(?!\.?\w)", got, re.IGNORECASE):
        return True
    if address in got:
        return f"`{address}` is stuck to another word. Put a space between them."
    if address in got.replace(" ", ""):
        return (
            "There is a space inside your address. A comma in `print` adds one, but `+` does not."
        )
    return f"The address should be `{address}`."
