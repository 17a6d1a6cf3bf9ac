number = int(input("Number: "))
row = ""
while number > 0:
    if number % 2 == 1:
        row = "#" + row
    else:
        row = "." + row
    number = number // 2
print(row)
