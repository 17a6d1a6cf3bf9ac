mixed = "x"
for letter in "{{word}}":
    if letter in "aeiou":
        mixed = letter + mixed
    else:
        mixed = mixed + letter
print(mixed)
