def caesar(message, key):
    secret = ""
    for character in message:
        secret += chr((ord(character) + key) % 26 + 65)
    return secret
