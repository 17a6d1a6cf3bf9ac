wind = int(input("How fast is the wind? "))
if wind > 8:
    print("Fly your kite")
elif wind > 25:
    print("Hold on tight")
else:
    print("Wait for wind")
