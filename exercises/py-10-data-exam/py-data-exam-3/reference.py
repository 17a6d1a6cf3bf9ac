rows = [line.strip("| ").split(" | ") for line in """{{table}}""".split("\n")]
kept = [colour for colour, kg in rows if int(kg) <= {{limit}}]
best = max(kept, key=kept.count)
print(best)
print(best, kept.count(best))
