def bag_price(kg):
    if kg < 1 and kg > 32:
        return -1
    elif kg < 7:
        return 0
    elif kg <= 24:
        return 20
    else:
        return 50


print(bag_price(4), "should be 0")
print(bag_price(15), "should be 20")
print(bag_price(28), "should be 50")
