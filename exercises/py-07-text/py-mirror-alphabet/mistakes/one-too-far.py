def mirror(word):
    secret = ""
    for letter in word:
        secret += chr(65 + 26 - (ord(letter) - 65))
    return secret
