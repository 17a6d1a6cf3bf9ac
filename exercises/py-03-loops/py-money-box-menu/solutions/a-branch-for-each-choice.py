coins = 0
while True:
    choice = input("add, spend, show or quit? ")
    if choice == "add":
        amount = int(input("How many? "))
        while amount < 1:
            amount = int(input("How many? "))
        coins += amount
    elif choice == "spend":
        amount = int(input("How many? "))
        while amount < 1:
            amount = int(input("How many? "))
        if amount > coins:
            print("Not enough")
        else:
            coins -= amount
    elif choice == "show":
        print("Coins:", coins)
    elif choice == "quit":
        break
    else:
        print("Sorry")
