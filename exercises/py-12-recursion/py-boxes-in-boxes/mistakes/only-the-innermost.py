def count_coins(box):
    if len(box.boxes) == 0:
        return box.coins
    total = 0
    for inner in box.boxes:
        total += count_coins(inner)
    return total
