start = int(input("From: "))
floors = int(input("To: ")) - start
words = "We stay here."
if floors > 0:
    words = "Going up " + str(floors) + " floors."
if floors < 0:
    words = "Going down " + str(0 - floors) + " floors."
print(words)
