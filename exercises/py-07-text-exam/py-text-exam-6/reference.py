import re


def unpack(packed: str) -> str:
    row = re.sub(r"([A-Z])(\d)", lambda pair: pair[1] * int(pair[2]), packed)
    return "{{frame}}" + row + "{{frame}}"
