import csv

weights: dict[str, list[int]] = {}
bad = 0
with open("parcels.csv") as file:
    for row in csv.DictReader(file):
        if row["kg"].isdigit():
            weights.setdefault(row["planet"], []).append(int(row["kg"]))
        else:
            bad += 1

with open("report.txt", "w") as report:
    for planet, kilos in sorted(weights.items()):
        report.write(f"{planet}: parcels {len(kilos)}, kg {sum(kilos)}\n")
    report.write(f"Bad rows: {bad}\n")
