import re


def check(case: tuple[int, ...], expected: str, got: str) -> bool | str:
    # The row may have words round it, and may be shown as it grows.
    found = re.findall(r"([A-Za-z]?)[^A-Za-z#.\n]*([#.](?: ?[#.]){3,})", got)
    if not found:
        return "Print a row of 8 pixels on one line. Each pixel is `#` or a dot."
    word, pixels = found[-1]
    row, right = pixels.replace(" ", ""), expected.strip()
    if row == right or (word and row == right + "."):
        return True
    if len(row) != 8:
        return f"Your row has {len(row)} pixels. It needs exactly 8."
    return f"Your row is `{row}`, but it should be `{right}`."
