def show(word):
    if len(word) == 1:
        print("Stop")
    else:
        show(word[1:])
        print(word)


show("{{word}}")
