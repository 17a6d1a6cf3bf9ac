place = int(input("Place: "))
print("Card", place)
for start in range(place, 32, place * 2):
    for number in range(start, start + place):
        print(number)
