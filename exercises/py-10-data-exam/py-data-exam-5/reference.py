def cost(basket: dict[str, int], prices: dict[str, int]) -> int:
    return sum(number * prices.get(thing, 10) for thing, number in basket.items())
