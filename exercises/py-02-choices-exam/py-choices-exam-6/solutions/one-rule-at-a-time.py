height = int(input("Height: "))
age = int(input("Age: "))
adult = input("Adult: ")
if height < {{height}}:
    print("Red light. You are too short.")
elif age < {{age}}:
    if adult == "no":
        print("Red light. Bring an adult.")
    else:
        print("Green light!")
else:
    print("Green light!")
