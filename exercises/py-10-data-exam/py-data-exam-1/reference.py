points = {"owls": {{start}}}
for team, won in [("bats", {{a}}), ("owls", {{b}}), ("bats", {{c}})]:
    points[team] = points.get(team, 0) + won
for team, total in points.items():
    print(team, total)
