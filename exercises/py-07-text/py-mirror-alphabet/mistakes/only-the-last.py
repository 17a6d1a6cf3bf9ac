def mirror(word):
    for letter in word:
        secret = chr(ord("Z") - (ord(letter) - ord("A")))
    return secret
