def caesar(message: str, key: int) -> str:
    secret = ""
    for character in message:
        if character.isalpha():
            secret += chr((ord(character) - ord("A") + key) % 26 + ord("A"))
        else:
            secret += character
    return secret
