def can_pay(coins, price):
    # Write your code here.
    return False


print(can_pay([5, 2, 10], 12))
