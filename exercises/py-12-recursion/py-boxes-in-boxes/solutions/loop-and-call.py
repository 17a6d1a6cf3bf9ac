def count_coins(box):
    total = box.coins
    for inner in box.boxes:
        total += count_coins(inner)
    return total
