beats = input("How many beats? ")
sound = "{{sound}}"
print("sound", sound)
print(beats + beats)
print(int(beats) + 1)
