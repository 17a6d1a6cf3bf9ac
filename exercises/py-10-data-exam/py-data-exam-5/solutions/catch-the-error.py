def cost(basket, prices):
    bill = []
    for thing in basket:
        try:
            price = prices[thing]
        except KeyError:
            price = {{other}}
        bill.append(price * basket[thing])
    return sum(bill)
