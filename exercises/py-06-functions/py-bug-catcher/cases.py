BUGS = [
    "height > 120 and height <= 190",
    "height >= 119 and height <= 190",
    "height >= 120 and height < 190",
    "height >= 120 and height <= 191",
    "height == 120 or height == 190",
    "height < 0 or (height >= 120 and height <= 190)",
]


def broken_rides() -> list[str]:
    # Unlike the hidden cases, these can be shown to a student whose tests miss a bug.
    return [f"def can_ride(height):  # broken\n    return {bug}\nride_works()\n" for bug in BUGS]
