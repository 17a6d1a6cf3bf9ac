def caesar(message, key):
    secret = ""
    for character in message:
        if character == " ":
            secret += character
        else:
            secret += chr((ord(character) - 65 + key) % 26 + 65)
    return secret
