def caesar(message, key):
    secret = ""
    # Add one character to secret for each character of the message.
    return secret


print(caesar("CAT", 3))
