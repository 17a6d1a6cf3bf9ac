try:
    with open("ghosts.txt") as file:
        count = int(file.read())
except FileNotFoundError:
    count = 0
with open("ghosts.txt", "w") as file:
    count += int(input("Ghosts tonight? "))
    file.write(str(count))
