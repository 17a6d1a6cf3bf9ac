number = int(input("Number: "))
bits = ""
while number > 0:
    number = number // 2
    bit = number % 2
    bits = str(bit) + bits
print(bits)
