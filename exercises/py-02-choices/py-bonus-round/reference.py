score = {{score}}
lives = {{lives}}
if score > 20:
    score = score + 100
elif score > 10:
    score = score * 2
elif score > 5:
    score = score + 1
if score > 20:
    lives = lives + 1
else:
    lives = lives - 1
score = score + lives
