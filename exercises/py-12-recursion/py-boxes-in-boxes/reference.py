from given import Box


def count_coins(box: Box) -> int:
    total: int = box.coins
    for inner in box.boxes:
        total += count_coins(inner)
    return total
