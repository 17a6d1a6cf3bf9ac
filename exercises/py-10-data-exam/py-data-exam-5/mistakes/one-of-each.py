def cost(basket, prices):
    total = 0
    for thing in basket:
        total += prices.get(thing, {{other}})
    return total
