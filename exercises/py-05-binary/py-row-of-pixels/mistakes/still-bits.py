number = int(input("Number: "))
row = ""
for turn in range(8):
    row = str(number % 2) + row
    number = number // 2
print(row)
