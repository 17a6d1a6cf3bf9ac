def bag_price(kg):
    if kg < 1 or kg > 32:
        return -1
    elif kg <= 7:
        return 0
    elif kg <= 23:
        return 20
    else:
        return 50
