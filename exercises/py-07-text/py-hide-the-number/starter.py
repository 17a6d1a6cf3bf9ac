def hide(phone):
    return "*" * len(phone)


print(hide("0712345689"))
