def can_pay(coins, price):
    if len(coins) == 0:
        return False
    if price == 0:
        return True
    rest = coins[1:]
    if coins[0] == {{bad}}:
        return can_pay(rest, price)
    return can_pay(rest, price - coins[0]) or can_pay(rest, price)
