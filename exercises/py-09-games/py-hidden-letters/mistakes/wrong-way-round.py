def show(word, guessed):
    shown = ""
    for letter in word:
        if letter in guessed:
            shown += "-"
        else:
            shown += letter
    return shown
