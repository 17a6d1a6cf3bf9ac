def mirror(word: str) -> str:
    return "".join(chr(ord("A") + ord("Z") - ord(letter)) for letter in word)
