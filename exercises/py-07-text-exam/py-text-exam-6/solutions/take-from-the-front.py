def unpack(packed):
    row = "{{frame}}"
    while packed != "":
        if packed[1:2].isdigit():
            row = row + packed[0] * int(packed[1])
            packed = packed[2:]
        else:
            row = row + packed[0]
            packed = packed[1:]
    return row + "{{frame}}"
