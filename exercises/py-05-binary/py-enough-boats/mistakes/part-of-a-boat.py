people = int(input("How many people? "))
seats = int(input("How many seats in a boat? "))
print("Boats:", people / seats)
