def no_spoilers(message: str, secrets: list[str]) -> str:
    return " ".join("???" if word in secrets else word for word in message.split())
