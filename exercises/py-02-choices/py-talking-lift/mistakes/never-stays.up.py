now = int(input())
wanted = int(input())
if wanted >= now:
    print("up", wanted - now)
else:
    print("down", now - wanted)
