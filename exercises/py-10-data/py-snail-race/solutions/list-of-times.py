import csv

times = []
with open("snails.csv") as file:
    for row in csv.DictReader(file):
        try:
            times.append(int(row["minutes"]))
        except ValueError:
            print(row["name"], "did not finish")
print("Finished:", len(times))
print("Best time:", min(times))
