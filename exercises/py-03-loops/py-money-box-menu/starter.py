coins = 0
choice = input("add, spend, show or quit? ")
