def to_buy(recipe: dict[str, int], shelf: dict[str, int]) -> dict[str, int]:
    short = {thing: need - shelf.get(thing, 0) for thing, need in recipe.items()}
    return {thing: number for thing, number in short.items() if number > 0}
