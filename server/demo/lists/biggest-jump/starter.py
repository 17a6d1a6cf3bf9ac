def biggest_jump(numbers):
    return 0


print(biggest_jump([1, 4, 5, 11]))
