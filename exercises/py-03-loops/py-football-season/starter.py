matches = int(input("How many matches? "))
