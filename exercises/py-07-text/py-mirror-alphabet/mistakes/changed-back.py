def mirror(word):
    for letter in word:
        word = word.replace(letter, chr(155 - ord(letter)))
    return word
