def check(case: tuple[int, ...], expected: list[float], got: list[float]) -> bool:
    # A heading may say "The 16 numbers from 1 to 31 on card 4".
    heading, card = got[:-16], got[-16:]
    return card == expected and len(heading) <= 4 and set(heading) <= {1, 16, 31, case[0]}
