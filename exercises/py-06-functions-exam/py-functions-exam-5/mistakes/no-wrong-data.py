def bike_price(minutes):
    return min(max(minutes - {{free}}, 0) * 2, 60)
