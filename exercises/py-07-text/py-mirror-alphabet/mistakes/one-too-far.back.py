def mirror(word):
    secret = ""
    for letter in word:
        secret += chr(90 - (ord(letter) - 64))
    return secret
