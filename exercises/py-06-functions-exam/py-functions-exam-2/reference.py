def bonus(score):
    score = score + {{bonus}}
    print(score)
    return score * 2


score = {{score}}
prize = bonus(score)
print(score)
print(prize)
