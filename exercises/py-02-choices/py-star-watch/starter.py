hour = int(input("What hour is it? "))
clouds = input("Are there clouds? ")
dark = ___
if ___:
    print("Look up!")
else:
    print("No stars now.")
