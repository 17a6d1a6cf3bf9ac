import csv

with open("snails.csv") as file:
    for row in csv.DictReader(file):
        print(row)
