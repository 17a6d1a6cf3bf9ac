def hide(phone):
    return phone[0:1] + "*" * (len(phone) - 5) + phone[-3:]
