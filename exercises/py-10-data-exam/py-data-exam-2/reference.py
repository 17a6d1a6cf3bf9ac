with open("bag.txt", "w") as file:
    file.write("{{a}}\nfive\n")
with open("bag.txt", "a") as file:
    file.write("{{b}}\n")

total = 0
with open("bag.txt") as file:
    for line in file:
        try:
            total += int(line)
            total += 1
        except ValueError:
            total -= {{fine}}
print(total)
