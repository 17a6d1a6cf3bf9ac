def bike_price(minutes):
    if minutes < 0:
        return -1
    return min((minutes - {{free}}) * 2, 60)
