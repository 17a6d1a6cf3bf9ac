print("Think of a number from 1 to 31. Do not tell me!")
secret = 0
place = 1
for card in range(5):
    for number in range(1, 32):
        if (number // place) % 2 == 1:
            print(number, end=" ")
    print()
    if input("Is your number on this card? ") == "yes":
        secret += place
    place = place * 2
print("Your number is", secret)
