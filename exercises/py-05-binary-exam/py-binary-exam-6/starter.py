number = int(input("Number: "))
