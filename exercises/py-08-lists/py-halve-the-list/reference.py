numbers = [int(cell) for cell in "{{numbers}}".strip("[]").split(",")]
low, high = 0, len(numbers) - 1
for _ in range(3):
    middle = (low + high) // 2
    if numbers[middle] < int("{{wanted}}"):
        low = middle + 1
    else:
        high = middle - 1
print(numbers[middle])
