rows = [
    ("{{colour1}}", {{kg1}}),
    ("{{colour2}}", {{kg2}}),
    ("{{colour3}}", {{kg3}}),
    ("{{colour4}}", {{kg4}}),
    ("{{colour5}}", {{kg5}}),
    ("{{colour6}}", {{kg6}}),
    ("{{colour7}}", {{kg7}}),
    ("{{colour8}}", {{kg8}}),
    ("{{colour9}}", {{kg9}}),
]
kept = [colour for colour, kg in rows if kg <= {{limit}}]
best = max(kept, key=kept.count)
print(best)
print(best, kept.count(best))
