children = int(input("How many children? "))
passes = int(input("How many passes? "))
