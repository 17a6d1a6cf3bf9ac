number = int(input("Number: "))
bits = ""
while number > 0:
    bit = number % 2
    bits = str(bit) + bits
    number = number // 2
    print(bits)
