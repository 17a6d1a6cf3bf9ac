first = int(input("First number: "))
second = int(input("Second number: "))
total = 0
place = 1
carry = 0
while first > 0 or second > 0 or carry > 0:
    column = first % 10 + second % 10 + carry
    total += column % 2 * place
    carry = column // 2
    first = first // 10
    second = second // 10
    place = place * 10
print("That makes", total)
