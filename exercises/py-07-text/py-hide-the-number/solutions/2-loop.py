def hide(phone):
    shown = ""
    for i in range(len(phone)):
        if i < 2 or i >= len(phone) - 3:
            shown += phone[i]
        else:
            shown += "*"
    return shown
