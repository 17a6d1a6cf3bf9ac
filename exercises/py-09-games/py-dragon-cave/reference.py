coins = {{start}}
noise = 0
while noise < 5:
    move = input("grab or wait? ")
    if move == "grab":
        coins += {{handful}}
        noise += 2
    else:
        noise -= 1
    print(coins, noise)
print("Run!")
