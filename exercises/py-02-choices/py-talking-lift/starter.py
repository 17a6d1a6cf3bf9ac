now = int(input("Which floor is the lift on? "))
