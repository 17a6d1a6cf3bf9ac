left = int(input("Matches: "))
wins = 0
draws = 0
while left > 0:
    lead = int(input("Us: ")) - int(input("Them: "))
    if lead > 0:
        wins += 1
    if lead == 0:
        draws += 1
    left -= 1
print(wins, "wins and", draws, "draws make", wins * 3 + draws, "points.")
