def can_pay(coins, price):
    if price == 0:
        return True
    if len(coins) == 0:
        return False
    rest = coins[1:]
    if coins[0] == {{bad}}:
        return can_pay(rest, price)
    return can_pay(rest, price - coins[0])
