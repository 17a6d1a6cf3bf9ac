def unstick(text):
    if len(text) < 2:
        return ""
    if text[0] == "{{key}}" and text[1] == "{{key}}":
        return unstick(text[1:])
    return text[0] + unstick(text[1:])
