def caesar(message, key):
    plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    moved = plain[key:] + plain[:key]
    secret = ""
    for character in message:
        if character in plain:
            character = moved[plain.find(character)]
        secret = secret + character
    return secret
