def evens(numbers: list[int]) -> int:
    count = ___
    for number in numbers:
        if ___:
            count += 1
    return count
