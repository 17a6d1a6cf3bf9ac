def count_coins(box):
    total = box.coins
    while len(box.boxes) > 0:
        total += count_coins(box.boxes.pop())
    return total
