def ends(numbers: list[int]) -> list[int]:
    return [numbers[0], numbers[-1]]
