number = {{number}}
new = 0
while number > 0:
    digit = number % 10
    new = new * 10 + digit
    number = number // 10
print(new)
