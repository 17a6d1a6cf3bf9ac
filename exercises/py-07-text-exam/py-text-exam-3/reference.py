print("".join(chr((ord(letter) - 65 - {{key}}) % 26 + 65) for letter in "{{secret}}"))
