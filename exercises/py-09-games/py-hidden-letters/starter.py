def show(word, guessed):
    shown = ___
    for letter in word:
        if ___:
            shown += ___
        else:
            shown += ___
    return shown
