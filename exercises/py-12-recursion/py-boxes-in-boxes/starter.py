from given import Box


def count_coins(box):
    return box.coins


tin = Box(4, [])
bag = Box(2, [tin])
chest = Box(10, [bag, Box(1, [])])
print(count_coins(chest))
