waiting = int(input("People: "))
seats = int(input("Seats: "))
boats = 0
while waiting > 0:
    waiting -= seats
    boats += 1
print("You need", boats, "boats.")
