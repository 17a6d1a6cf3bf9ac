def bike_price(minutes):
    # Work out the price, and return it.
    return None
