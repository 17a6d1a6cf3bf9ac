for stone in range({{first}}, {{stop}}, {{hop}}):
    print("Stone", stone)
print("Splash")
