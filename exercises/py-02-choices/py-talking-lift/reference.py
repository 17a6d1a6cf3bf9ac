now = int(input())
wanted = int(input())
if wanted > now:
    print("up", wanted - now)
elif wanted < now:
    print("down", now - wanted)
else:
    print("stay")
