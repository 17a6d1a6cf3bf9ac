place = int(input("Which place? "))
print("Card", place)
for number in range(1, 31):
    if (number // place) % 2 == 1:
        print(number, end=" ")
