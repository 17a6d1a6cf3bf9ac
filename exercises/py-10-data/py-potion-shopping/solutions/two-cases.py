def to_buy(recipe, shelf):
    shopping = {}
    for thing in sorted(recipe):
        if thing not in shelf:
            shopping[thing] = recipe[thing]
        elif recipe[thing] > shelf[thing]:
            shopping[thing] = recipe[thing] - shelf[thing]
    return shopping
