print("You are in a dark cave.")
way = input("Do you go left or right? ")
