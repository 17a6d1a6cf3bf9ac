def to_buy(recipe, shelf):
    shopping = {}
    for thing, need in recipe.items():
        have = shelf.get(thing, 0)
        if have <= need:
            shopping[thing] = need - have
    return shopping
