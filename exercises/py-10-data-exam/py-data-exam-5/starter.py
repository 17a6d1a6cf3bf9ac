def cost(basket, prices):
    return 0
