import re

# The row may have words round it, and may be shown as it grows.
ROW = re.compile(r"([A-Za-z]?)[^A-Za-z#.\n]*([#.](?: ?[#.]){3,})")
FULL_STOPS = re.compile(r"(?<=[A-Za-z])\.+(?!\S)")


def check(case: tuple[int, ...], expected: str, got: str) -> bool | str:
    right = expected.strip()
    row = ""
    # Dots straight after a word may be pixels, or the end of a sentence.
    for text in (got, FULL_STOPS.sub("", got)):
        if found := ROW.findall(text):
            word, pixels = found[-1]
            row = pixels.replace(" ", "")
            if row == right or (word and row == right + "."):
                return True
    if not row:
        return "Print a row of 8 pixels on one line. Each pixel is `#` or a dot."
    if len(row) != 8:
        return f"Your row has {len(row)} pixels. It needs exactly 8."
    if row == right[::-1]:
        return f"Your row is `{row}`. Read from the other end, it would be right."
    return f"Your row is `{row}`, but it should be `{right}`."
