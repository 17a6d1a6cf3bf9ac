import random

teams = ["Accra", "Cairo", "Delhi", "Lima", "Oslo", "Seoul"]
while len(teams) > 0:
    random.shuffle(teams)
    away = teams.pop()
    home = teams.pop()
    print(home, "plays", away)
