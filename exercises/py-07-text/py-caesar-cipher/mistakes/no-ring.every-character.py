def caesar(message, key):
    secret = ""
    for character in message:
        secret += chr(ord(character) + key)
    return secret
