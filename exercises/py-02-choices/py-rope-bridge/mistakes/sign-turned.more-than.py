llama = int(input("How heavy is the llama? "))
bags = int(input("How heavy are the bags? "))
if llama + bags > 150:
    print("Cross")
else:
    print("Stop")
