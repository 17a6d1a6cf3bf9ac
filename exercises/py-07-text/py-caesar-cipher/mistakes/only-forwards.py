def caesar(message, key):
    secret = ""
    for character in message:
        if character.isalpha():
            code = ord(character) + key
            if code > 90:
                code -= 26
            secret += chr(code)
        else:
            secret += character
    return secret
