import csv

toy = input("Which toy? ")
total = 0
with open("toys.csv") as file:
    for row in csv.DictReader(file):
        if row["toy"] == toy and row["made"].isdigit():
            total += 1
print("Coins:", total * {{pay}})
