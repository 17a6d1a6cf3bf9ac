food = input("Food: ")
plates = int(input("Plates: "))
if food != "coal" and food != "chilli":
    print("Roar! I hate that.")
else:
    if plates < 3 or plates > 6:
        print("Roar! Wrong number of plates.")
    else:
        print("Yum, thank you!")
