n = {{start}}
while n > {{step}}:
    print(n)
    n = n - {{step}}
print("Left:", n)
