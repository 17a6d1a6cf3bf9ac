number = {{number}}
total = 0
while number > 0:
    if number % 2 == 1:
        total += number
    number = number // 2
print(total)
