bits = ""
place = 16
while place > 0:
    card = ""
    for start in range(place, 32, place * 2):
        for number in range(start, start + place):
            card = card + " " + str(number)
    print("Card", place, "has:" + card)
    if input("Can you see it? ") == "no":
        bits = bits + "0"
    else:
        bits = bits + "1"
    place = place // 2
print("I can see it... it is", int(bits, 2))
print("Thank you, thank you!")
