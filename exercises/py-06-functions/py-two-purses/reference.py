def spend(coins, price):
    coins = coins - price
    return coins


coins = {{coins}}
spend(coins, {{first}})
print(coins)
coins = spend(coins, {{second}})
print(coins)
