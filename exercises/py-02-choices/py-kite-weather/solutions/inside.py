wind = int(input("How fast is the wind? "))
if wind > 8:
    if wind > 40:
        print("Go home")
    elif wind > 25:
        print("Hold on tight")
    else:
        print("Fly your kite")
elif wind <= 8:
    print("Wait for wind")
