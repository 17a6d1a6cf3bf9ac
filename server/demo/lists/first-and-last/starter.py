def ends(numbers):
    return []


print(ends([7, 2, 9, 4]))
