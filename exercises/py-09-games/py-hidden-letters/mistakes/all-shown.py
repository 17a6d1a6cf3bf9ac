def show(word, guessed):
    shown = ""
    for letter in word:
        if letter in word:
            shown += letter
        else:
            shown += "-"
    return shown
