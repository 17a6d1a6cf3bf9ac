def hide(phone):
    return phone[:2] + "*****" + phone[-3:]
