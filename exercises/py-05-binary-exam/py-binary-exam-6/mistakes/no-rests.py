number = int(input("Number: "))
seconds = 0
while number > 0:
    if number % 2 == 1:
        seconds += {{long}}
    else:
        seconds += {{short}}
    number = number // 2
print("Seconds:", seconds)
