def between(number, low, high):
    return number >= low and number <= high


def bag_price(kg):
    price = -1
    if between(kg, 1, 7):
        price = 0
    if between(kg, 8, 23):
        price = 20
    if between(kg, 24, 32):
        price = 50
    return price
