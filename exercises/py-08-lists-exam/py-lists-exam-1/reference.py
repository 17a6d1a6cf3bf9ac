cards = {{cards}}
played = cards.pop({{position}})
cards.append({{new}})
in_order = sorted(cards)
print(played)
print(cards[2])
print(in_order[1])
