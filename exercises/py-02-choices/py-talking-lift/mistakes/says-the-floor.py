now = int(input())
wanted = int(input())
if wanted > now:
    print("up", wanted)
elif wanted < now:
    print("down", wanted)
else:
    print("stay")
