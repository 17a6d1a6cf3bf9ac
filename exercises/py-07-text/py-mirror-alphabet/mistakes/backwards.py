def mirror(word):
    secret = ""
    for letter in word:
        secret = letter + secret
    return secret
