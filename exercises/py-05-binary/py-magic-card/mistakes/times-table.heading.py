place = int(input("Which place? "))
print("Card", place)
for number in range(1, 32):
    if number % place == 0:
        print(number, end=" ")
