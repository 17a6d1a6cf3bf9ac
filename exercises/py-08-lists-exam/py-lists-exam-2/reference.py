cards = {{cards}}
hand = cards[1:6]
for i in range(4):
    gap = hand[i] - hand[i + 1]
    if gap > 0:
        hand[i], hand[i + 1] = hand[i + 1], hand[i]
print(hand)
