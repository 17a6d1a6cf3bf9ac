try:
    with open("ghosts.txt") as file:
        count = int(file.read())
except ValueError:
    count = 0
count += int(input("Ghosts tonight? "))
with open("ghosts.txt", "w") as file:
    file.write(str(count))
