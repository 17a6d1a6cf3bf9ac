bits = ""
number = int(input("Number: "))
while number > 0:
    bit = number % 2
    number = number // 2
    bits = str(bit) + bits
print(bits)
