number = int(input("Number: "))
seconds = 0
before = 0
while number > 0:
    bit = number % 2
    if bit == 1:
        seconds += {{long}}
    else:
        seconds += {{short}}
    if bit == 1 and before == 1:
        seconds += {{rest}}
    before = bit
    number = number // 2
print("Seconds:", seconds)
