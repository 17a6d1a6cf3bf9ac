import csv

with open("parcels.csv") as file:
    for row in csv.DictReader(file):
        print(row)
