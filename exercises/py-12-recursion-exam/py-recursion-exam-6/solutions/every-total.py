def totals(coins):
    if coins == []:
        return [0]
    found = []
    for total in totals(coins[1:]):
        found.append(total)
        if coins[0] != {{bad}}:
            found.append(total + coins[0])
    return found


def can_pay(coins, price):
    return price in totals(coins)
