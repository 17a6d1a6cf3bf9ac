number = int(input("Number: "))
ones = 0
while number > 0:
    ones += number % 2
    number = number // 2
print("Longest row:", ones)
