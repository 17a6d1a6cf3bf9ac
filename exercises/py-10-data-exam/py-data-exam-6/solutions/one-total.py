import csv

toy = input("Which toy? ")
total = 0
with open("toys.csv") as file:
    for row in csv.DictReader(file):
        if row["toy"] == toy:
            try:
                total += int(row["made"])
            except ValueError:
                print("Skipped a row")
print("Coins:", total * {{pay}})
