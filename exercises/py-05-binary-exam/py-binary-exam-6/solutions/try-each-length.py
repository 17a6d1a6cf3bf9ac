number = int(input("Which number? "))
longest = 0
for length in range(1, 11):
    for skipped in range(10):
        if (number // 2**skipped) % 2**length == 2**length - 1:
            longest = length
print(longest, "in a row")
