def unstick(text):
    if text == "":
        return ""
    mended = unstick(text[:-1])
    if mended[-1:] != text[-1]:
        mended += text[-1]
    return mended
