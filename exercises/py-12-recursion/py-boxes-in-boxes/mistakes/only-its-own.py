def count_coins(box):
    total = box.coins
    for inner in box.boxes:
        count_coins(inner)
    return total
