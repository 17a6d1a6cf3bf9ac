def count_coins(box):
    for inside in box.boxes:
        box.coins += count_coins(inside)
    return box.coins
