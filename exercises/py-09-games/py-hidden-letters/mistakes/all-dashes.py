def show(word, guessed):
    shown = ""
    for letter in word:
        if letter == guessed:
            shown += letter
        else:
            shown += "-"
    return shown
