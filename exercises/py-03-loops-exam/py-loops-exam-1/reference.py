for seconds in range({{start}}, {{stop}}, -{{step}}):
    print(seconds)
print("Go")
