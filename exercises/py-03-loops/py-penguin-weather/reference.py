days = int(input("How many days? "))
print("Warmest:", max(int(input("Temperature? ")) for day in range(days)))
