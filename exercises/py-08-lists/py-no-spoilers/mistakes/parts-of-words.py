def no_spoilers(message, secrets):
    for secret in secrets:
        message = message.replace(secret, "???")
    return message
