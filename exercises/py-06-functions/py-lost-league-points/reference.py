def league_points(seconds: int, crashes: int) -> int:
    return 100 - seconds - crashes * 5
