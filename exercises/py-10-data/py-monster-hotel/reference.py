rows = [
    ("{{name1}}", "{{room1}}", {{nights1}}, {{eyes1}}),
    ("{{name2}}", "{{room2}}", {{nights2}}, {{eyes2}}),
    ("{{name3}}", "{{room3}}", {{nights3}}, {{eyes3}}),
    ("{{name4}}", "{{room4}}", {{nights4}}, {{eyes4}}),
    ("{{name5}}", "{{room5}}", {{nights5}}, {{eyes5}}),
    ("{{name6}}", "{{room6}}", {{nights6}}, {{eyes6}}),
]
kept = [row for row in rows if row[1] == "cave" and row[2] > {{limit}}]
print(max(kept, key=lambda row: row[3])[0])
