def move(letter, key):
    place = ord(letter) - ord("A")
    place = (place + key) % 26
    return chr(place + ord("A"))


def caesar(message, key):
    secret = ""
    for character in message:
        if character.isalpha():
            secret += move(character, key)
        else:
            secret += character
    return secret
