def caesar(message, key):
    secret = ""
    for character in message:
        if character.isalpha():
            secret += chr(ord(character) + key)
        else:
            secret += character
    return secret
