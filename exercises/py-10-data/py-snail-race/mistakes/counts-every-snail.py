import csv

count = 0
times = []
with open("snails.csv") as file:
    for row in csv.DictReader(file):
        try:
            count += 1
            times.append(int(row["minutes"]))
        except ValueError:
            pass
print("Finished:", count)
print("Best time:", min(times))
