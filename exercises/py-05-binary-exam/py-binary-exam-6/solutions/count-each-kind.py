number = int(input("Which number? "))
bits = 0
ones = 0
pairs = 0
for place in range(10):
    if number >= 2**place:
        bits += 1
    ones += number // 2**place % 2
    if number // 2**place % 4 == 3:
        pairs += 1
print(
    "It takes",
    ones * {{long}} + (bits - ones) * {{short}} + pairs * {{rest}},
    "seconds to send",
    number,
)
