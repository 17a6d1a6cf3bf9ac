import csv

with open("snails.csv") as file:
    times = [int(row["minutes"]) for row in csv.DictReader(file) if row["minutes"].isdigit()]
print("Finished:", len(times))
print("Best time:", min(times))
