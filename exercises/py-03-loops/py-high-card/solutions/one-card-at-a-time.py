rounds = int(input("Rounds: "))
played = 0
total = 0
while played < rounds:
    his = int(input("Kofi: "))
    hers = int(input("Ama: "))
    if his >= hers:
        total = total + his
    if his > hers:
        total = total + hers
    played = played + 1
print("Kofi has", total, "points after", rounds, "rounds.")
print("Good game!")
