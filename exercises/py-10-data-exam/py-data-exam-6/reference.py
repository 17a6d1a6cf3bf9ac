import csv

toy = input("Which toy? ")
with open("toys.csv") as file:
    made = [row["made"] for row in csv.DictReader(file) if row["toy"] == toy]
print("Coins:", int("{{pay}}") * sum(int(text) for text in made if text.isdigit()))
