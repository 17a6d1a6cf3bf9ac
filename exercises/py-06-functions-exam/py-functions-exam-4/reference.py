def is_close(home: int, away: int) -> bool:
    return abs(home - away) <= int("{{gap}}")
