food = input("Which food? ")
plates = int(input("How many plates? "))
good_food = food == "coal" or food == "chilli"
good_size = plates > 3 and plates < 6
if good_food and good_size:
    print("Yum")
else:
    print("Roar")
