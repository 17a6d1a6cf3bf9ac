def count_all(boxes):
    if len(boxes) == 0:
        return 0
    return count_coins(boxes[0]) + count_all(boxes[1:])


def count_coins(box):
    return box.coins + count_all(box.boxes)
