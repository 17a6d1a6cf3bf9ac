fish = {{fish}}
if fish > 20:
    print("sell", fish - 10)
elif fish > 10:
    print("share", fish - 4)
elif fish > 5:
    print("cook", fish - 1)
print(fish <= {{other}})
