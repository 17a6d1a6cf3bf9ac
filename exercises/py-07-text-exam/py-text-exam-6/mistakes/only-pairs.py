def unpack(packed):
    row = ""
    for i in range(0, len(packed), 2):
        row += packed[i] * int(packed[i + 1])
    return "{{frame}}" + row + "{{frame}}"
