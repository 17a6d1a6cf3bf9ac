name = "{{name}}"
word = name[1:4]
for character in "{{code}}":
    if character.isdigit():
        new = word[int(character)]
    else:
        new = character
    word = new + word
print(word)
