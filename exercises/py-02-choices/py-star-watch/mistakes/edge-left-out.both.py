hour = int(input("What hour is it? "))
clouds = input("Are there clouds? ")
dark = hour > 20 or hour < 4
if dark and clouds == "no":
    print("Look up!")
else:
    print("No stars now.")
