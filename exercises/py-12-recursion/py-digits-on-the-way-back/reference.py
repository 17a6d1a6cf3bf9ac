def add_digits(n):
    if n < 10:
        return n
    answer = add_digits(n // 10) + n % 10
    return answer


print(add_digits({{number}}))
