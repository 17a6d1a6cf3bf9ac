def cost(basket, prices):
    total = 0
    for thing, number in basket.items():
        total += number * prices.get(thing, {{other}})
    return total
