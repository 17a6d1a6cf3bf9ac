def no_spoilers(message, secrets):
    text = f" {message} "
    for secret in secrets:
        while f" {secret} " in text:
            text = text.replace(f" {secret} ", " ??? ")
    return text.strip()
