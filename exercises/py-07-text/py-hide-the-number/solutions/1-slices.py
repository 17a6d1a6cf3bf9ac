def hide(phone):
    stars = "*" * (len(phone) - 5)
    return phone[:2] + stars + phone[-3:]
