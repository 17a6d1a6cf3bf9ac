def bike_price(minutes: int) -> int:
    if minutes < 0:
        return -1
    return min(max(minutes - int("{{free}}"), 0) * 2, 60)
