def bike_price(minutes):
    if minutes < 0:
        return -1
    paid = max(minutes - {{free}}, 0)
    return min(paid * 2, 60)
