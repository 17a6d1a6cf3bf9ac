def unstick(text):
    if text == "":
        return ""
    mended = unstick(text[:-1])
    if mended[-1:] + text[-1] != "{{key}}{{key}}":
        mended += text[-1]
    return mended
