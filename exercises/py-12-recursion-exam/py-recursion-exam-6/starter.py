def can_pay(coins, price):
    # Write your code here.
    return False


print(can_pay([20, 1, 10], 11))
