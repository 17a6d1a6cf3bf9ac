import random

teams = ["Accra", "Cairo", "Delhi", "Lima", "Oslo", "Seoul"]
random.shuffle(teams)
while len(teams) > 0:
    home = teams.pop()
    away = teams.pop()
    print(home, "plays", away)
