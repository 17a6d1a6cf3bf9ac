total = 0
word = "a"
for character in "{{code}}":
    if character.isdigit():
        total += int(character)
    else:
        word = character + word
print(total, word)
