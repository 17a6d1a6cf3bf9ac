def worth(text):
    alphabet = "abcdefghijklmnopqrstuvwxyz"
    total = 0
    for i in range(26):
        total += (i + {{a}}) * text.lower().count(alphabet[i])
    return total
