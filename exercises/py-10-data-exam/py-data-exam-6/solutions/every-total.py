totals = {}
with open("toys.csv") as file:
    for line in file:
        parts = line.strip().split(",")
        if parts[2].isdigit():
            totals[parts[1]] = totals.get(parts[1], 0) + int(parts[2])

toy = input("Toy: ")
print("The elves get", totals.get(toy, 0) * {{pay}}, "coins.")
print("Goodbye!")
