def mirror(word):
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    secret = ""
    for i in range(len(word)):
        secret = secret + alphabet[-1 - alphabet.find(word[i])]
    return secret
