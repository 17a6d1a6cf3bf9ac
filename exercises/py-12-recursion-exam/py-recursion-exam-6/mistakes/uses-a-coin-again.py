def can_pay(coins, price):
    if price == 0:
        return True
    if len(coins) == 0 or price < 0:
        return False
    rest = coins[1:]
    if coins[0] == {{bad}}:
        return can_pay(rest, price)
    return can_pay(coins, price - coins[0]) or can_pay(rest, price)
