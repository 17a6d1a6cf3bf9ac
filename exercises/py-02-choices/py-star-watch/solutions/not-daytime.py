hour = int(input("What hour is it? "))
clouds = input("Are there clouds? ")
dark = not (hour > 4 and hour < 20)
if clouds != "yes" and dark:
    print("Look up!")
else:
    print("No stars now.")
