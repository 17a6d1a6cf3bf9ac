def step(number):
    return 0


def is_happy(number):
    return False


def next_happy(number):
    return 0


def main():
    number = int(input("Type a number: "))
    print("One step gives", step(number))
    if is_happy(number):
        print(number, "is happy!")
    else:
        print(number, "is not happy.")
    print("The next happy number is", next_happy(number))


main()
