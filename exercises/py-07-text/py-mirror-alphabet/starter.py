def mirror(word):
    secret = ""
    # Add the mirror letter of each letter to secret.
    return secret


print(mirror("GOLD"))
