sticks = int(input("How many sticks? "))

# Who should go first?
