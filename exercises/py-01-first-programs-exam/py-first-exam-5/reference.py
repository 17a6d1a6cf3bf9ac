adults = int(input("How many adults? "))
children = int(input("How many children? "))
print("You pay", adults * {{adult}} + children * {{child}})
