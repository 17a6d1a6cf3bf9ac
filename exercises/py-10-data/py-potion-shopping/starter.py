def to_buy(recipe, shelf):
    return {}


print(to_buy({"moss": 5, "feather": 2, "snow": 1}, {"moss": 3, "snow": 4}))
