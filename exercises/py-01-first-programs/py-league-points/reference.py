wins = int(input("How many wins? "))
draws = int(input("How many draws? "))
print("Points:", wins * 3 + draws)
