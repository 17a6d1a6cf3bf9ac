rounds = int(input("How many rounds? "))
