import csv

times = []
with open("snails.csv") as file:
    try:
        for row in csv.DictReader(file):
            times.append(int(row["minutes"]))
    except ValueError:
        pass
print("Finished:", len(times))
print("Best time:", min(times))
