def to_buy(recipe, shelf):
    shopping = {}
    for thing, need in recipe.items():
        if shelf[thing] < need:
            shopping[thing] = need - shelf[thing]
    return shopping
