number = int(input("Number: "))
row = ""
# Join the 8 pixels to row here.

print(row)
