def to_buy(recipe, shelf):
    shopping = {}
    for thing, need in recipe.items():
        if shelf.get(thing, 0) < need:
            shopping[thing] = need
    return shopping
