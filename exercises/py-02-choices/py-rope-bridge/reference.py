llama = int(input())
bags = int(input())
if llama + bags <= 150:
    print("Cross")
else:
    print("Stop")
