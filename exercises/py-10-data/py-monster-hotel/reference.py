rows = [line.strip("| ").split(" | ") for line in """{{table}}""".split("\n")]
kept = [row for row in rows if row[1] == "cave" and int(row[2]) > {{limit}}]
print(max(kept, key=lambda row: int(row[3]))[0])
