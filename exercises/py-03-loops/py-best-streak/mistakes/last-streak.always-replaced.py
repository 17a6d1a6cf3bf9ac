streak = 0
best = 0
while True:
    throw = input("Throw? ")
    if throw == "stop":
        break
    if throw == "hit":
        streak += 1
        best = streak
    else:
        streak = 0
print("Best streak:", best)
