wins = int(input())
draws = int(input())
print(wins * 3 + draws)
