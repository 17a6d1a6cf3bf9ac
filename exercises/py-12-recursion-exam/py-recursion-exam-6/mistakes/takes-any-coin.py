def can_pay(coins, price):
    if price == 0:
        return True
    if len(coins) == 0:
        return False
    rest = coins[1:]
    return can_pay(rest, price - coins[0]) or can_pay(rest, price)
