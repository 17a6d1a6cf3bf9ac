import csv

toy = input("Which toy? ")
total = 0
with open("toys.csv") as file:
    for row in csv.DictReader(file):
        if row["toy"] == toy:
            total += int(row["made"])
print("Coins:", total * {{pay}})
