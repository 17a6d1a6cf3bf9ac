number = int(input("Number: "))
row = 0
longest = 0
while number > 0:
    if number % 2 == 1:
        row += 1
    else:
        row = 0
    if row > longest:
        longest = row
    number = number // 2
print("Longest row:", longest)
