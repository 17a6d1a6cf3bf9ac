import random

print("Roll 2 to 6 to score. Watch out for the 1!")
rolls = []
playing = True
while playing:
    if input(f"Turn {len(rolls) + 1}. Do you dare? ") == "roll":
        rolls.append(random.choice([1, 2, 3, 4, 5, 6]))
        if rolls[-1] == 1:
            print("Zero points, because you got a one.")
            playing = False
        else:
            print(f"{sum(rolls)} points, thanks to that {rolls[-1]}.")
    else:
        print(f"You go home with {sum(rolls)} points.")
        playing = False
