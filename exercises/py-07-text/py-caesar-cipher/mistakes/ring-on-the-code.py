def caesar(message, key):
    secret = ""
    for character in message:
        if character.isalpha():
            secret += chr((ord(character) + key) % 26 + 65)
        else:
            secret += character
    return secret
