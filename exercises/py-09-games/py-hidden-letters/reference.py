def show(word, guessed):
    shown = ""
    for letter in word:
        if letter in guessed:
            shown += letter
        else:
            shown += "-"
    return shown
