def hide(phone):
    return phone[:2] + "*" * (len(phone) - 5) + phone[-3]
