def unpack(packed):
    return ""


print(unpack("R3"))
