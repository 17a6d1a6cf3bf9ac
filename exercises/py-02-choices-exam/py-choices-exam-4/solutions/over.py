over = int(input("Kilograms: ")) - {{limit}}
words = "Your bag is free."
if over > 0:
    words = "Please pay for " + str(over) + " kg."
print(words)
