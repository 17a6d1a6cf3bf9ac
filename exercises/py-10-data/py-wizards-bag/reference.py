bag = {"frog": {{frogs}}, "star": {{stars}}}
bag["frog"] += {{more}}
bag["hat"] = {{hats}}
bag["star"] = 1
print(bag["frog"])
print(bag.get("star", 0))
print(bag.get("wand", 0))
print(len(bag))
