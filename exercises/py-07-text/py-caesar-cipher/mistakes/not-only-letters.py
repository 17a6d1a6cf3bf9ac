def caesar(message, key):
    secret = ""
    for character in message:
        secret += chr((ord(character) - 65 + key) % 26 + 65)
    return secret
