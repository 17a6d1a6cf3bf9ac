def biggest_jump(numbers: list[int]) -> int:
    biggest = 0
    for i in range(1, len(numbers)):
        biggest = max(biggest, numbers[i] - numbers[i - 1])
    return biggest
