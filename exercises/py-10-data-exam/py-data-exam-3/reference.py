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
    ("{{colour10}}", {{kg10}}),
    ("{{colour11}}", {{kg11}}),
    ("{{colour12}}", {{kg12}}),
]
kept = [colour for colour, kg in rows if kg <= {{limit}}]
order = sorted(set(kept), key=kept.count, reverse=True)
print(", ".join(f"{colour} {kept.count(colour)}" for colour in order))
print(", ".join(f"{colour} | {kept.count(colour)}" for colour in order))
