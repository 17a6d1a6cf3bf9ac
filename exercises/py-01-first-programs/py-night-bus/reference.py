people = int(input("How many are on the bus? "))
off = int(input("How many get off? "))
on = int(input("How many get on? "))
print("On the bus now:", people - off + on)
