def bike_price(minutes):
    price = 0
    for minute in range(1, minutes + 1):
        if minute > {{free}} and price < 60:
            price += 2
    if minutes < 0:
        price = -1
    return price
