number = int(input("Number: "))
row = ""
for turn in range(8):
    if number % 2 == 1:
        row = row + "#"
    else:
        row = row + "."
    number = number // 2
print(row)
