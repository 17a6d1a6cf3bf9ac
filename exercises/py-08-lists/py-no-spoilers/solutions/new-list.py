def no_spoilers(message, secrets):
    safe = []
    for word in message.split():
        if word in secrets:
            safe.append("???")
        else:
            safe.append(word)
    return " ".join(safe)
