import csv


def line_for(planet, rows):
    weights = []
    for row in rows:
        if row["planet"] == planet:
            weights.append(int(row["kg"]))
    return planet + " parcels " + str(len(weights)) + " kg " + str(sum(weights))


with open("parcels.csv") as file:
    rows = list(csv.DictReader(file))

good = []
planets = []
for row in rows:
    if row["kg"].isdigit():
        good.append(row)
        if row["planet"] not in planets:
            planets.append(row["planet"])

lines = []
for planet in sorted(planets):
    lines.append(line_for(planet, good))
lines.append("bad rows " + str(len(rows) - len(good)))

with open("report.txt", "w") as file:
    file.write("\n".join(lines))
print("The report is ready.")
