height = int(input("How tall are you? "))
age = int(input("How old are you? "))
adult = input("Is an adult with you? ")
if height >= {{height}} and (age >= {{age}} or adult == "yes"):
    print("green")
else:
    print("red")
