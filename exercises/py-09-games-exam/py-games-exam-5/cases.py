def allowed(secret: str, guess: str) -> bool:
    both = secret + guess
    return 1 <= len(secret) == len(guess) <= 6 and all("a" <= letter <= "z" for letter in both)
