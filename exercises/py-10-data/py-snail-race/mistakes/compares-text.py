import csv

times = []
with open("snails.csv") as file:
    for row in csv.DictReader(file):
        if row["minutes"].isdigit():
            times.append(row["minutes"])
print("Finished:", len(times))
print("Best time:", min(times))
