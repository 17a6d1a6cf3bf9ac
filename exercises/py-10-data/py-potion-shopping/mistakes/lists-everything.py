def to_buy(recipe, shelf):
    shopping = {}
    for thing, need in recipe.items():
        shopping[thing] = need - shelf.get(thing, 0)
    return shopping
