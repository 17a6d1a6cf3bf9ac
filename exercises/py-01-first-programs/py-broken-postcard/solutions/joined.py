top = "Dear " + input("Name: ") + ","
middle = "I am in " + input("Town: ") + "."
print(top)
print(middle)
print("Wish you were here!")
print("Love from Ana")
