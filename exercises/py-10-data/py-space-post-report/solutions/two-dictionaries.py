import csv

counts = {}
kilos = {}
bad = 0
with open("parcels.csv") as file:
    for row in csv.DictReader(file):
        planet = row["planet"]
        try:
            kg = int(row["kg"])
            counts[planet] = counts.get(planet, 0) + 1
            kilos[planet] = kilos.get(planet, 0) + kg
        except ValueError:
            bad += 1

with open("report.txt", "w") as file:
    for planet in sorted(counts):
        file.write(f"{planet}: parcels {counts[planet]}, kg {kilos[planet]}\n")
    file.write(f"Bad rows: {bad}\n")
