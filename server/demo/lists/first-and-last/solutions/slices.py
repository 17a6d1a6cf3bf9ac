def ends(numbers: list[int]) -> list[int]:
    return numbers[:1] + numbers[-1:]
