total = float(input("Food: "))
total = total + float(input("Drinks: "))
print("The feast costs", total)
friends = int(input("Friends: "))
share = total / friends
share = round(share, 2)
print(str(share) + " coins each, for " + str(friends) + " friends")
