def show(word, guessed):
    shown = ""
    for letter in word:
        if guessed.count(letter) == 0:
            shown += "-"
        else:
            shown += letter
    return shown
