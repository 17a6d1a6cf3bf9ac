def no_spoilers(message, secrets):
    return message


print(no_spoilers("the cook took the ring", ["cook", "ring"]))
