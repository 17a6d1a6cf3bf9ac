def hide(phone):
    return phone[:2] + "*" * len(phone) + phone[-3:]
