def cost(basket: dict[str, int], prices: dict[str, int]) -> int:
    other = int("{{other}}")
    return sum(number * prices.get(thing, other) for thing, number in basket.items())
