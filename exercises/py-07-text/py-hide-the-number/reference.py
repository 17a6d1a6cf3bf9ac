def hide(phone: str) -> str:
    return phone[:2] + "*" * (len(phone) - 5) + phone[-3:]
