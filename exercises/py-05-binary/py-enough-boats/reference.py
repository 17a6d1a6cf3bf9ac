people = int(input("How many people? "))
seats = int(input("How many seats in a boat? "))
boats = people // seats
if people % seats > 0:
    boats += 1
print("Boats:", boats)
