import re


def unpack(packed: str) -> str:
    return re.sub(r"([A-Z])(\d)", lambda pair: pair[1] * int(pair[2]), packed)
