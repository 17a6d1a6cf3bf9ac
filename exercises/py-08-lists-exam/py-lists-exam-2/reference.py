numbers = {{numbers}}
swaps = 0
for i in range(4):
    if numbers[i] > numbers[i + 1]:
        numbers[i], numbers[i + 1] = numbers[i + 1], numbers[i]
        swaps += 1
print(swaps)
