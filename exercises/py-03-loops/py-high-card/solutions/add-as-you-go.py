rounds = int(input("How many rounds? "))
score = 0
for turn in range(rounds):
    kofi = int(input("Kofi's card? "))
    ama = int(input("Ama's card? "))
    if kofi > ama:
        score += kofi + ama
    elif kofi == ama:
        score += kofi
print("Kofi's score:", score)
