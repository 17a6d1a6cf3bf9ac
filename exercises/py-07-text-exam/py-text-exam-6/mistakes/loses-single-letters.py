def unpack(packed):
    row = ""
    for i in range(len(packed)):
        if packed[i].isdigit():
            row += packed[i - 1] * int(packed[i])
    return "{{frame}}" + row + "{{frame}}"
