def bag_price(kg: int) -> int:
    if kg < 1 or kg > 32:
        return -1
    if kg <= 7:
        return 0
    if kg <= 23:
        return 20
    return 50
