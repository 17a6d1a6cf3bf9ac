def mirror(word):
    secret = ""
    for letter in word:
        steps = ord(letter) - ord("A")
        secret += chr(ord("Z") - steps)
    return secret
