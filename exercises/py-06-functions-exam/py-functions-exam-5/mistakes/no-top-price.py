def bike_price(minutes):
    if minutes < 0:
        return -1
    return max(minutes - {{free}}, 0) * 2
