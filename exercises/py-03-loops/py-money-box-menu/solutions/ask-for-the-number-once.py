print("Welcome to your money box!")
box = 0
word = ""
while word != "quit":
    print("1. add  2. spend  3. show  4. quit")
    word = input("Type a word: ")
    if word == "add" or word == "spend":
        number = 0
        while number <= 0:
            number = int(input("Number of coins (1 or more): "))
        if word == "add":
            box = box + number
        elif number <= box:
            box = box - number
        else:
            print("Sorry, there are not enough coins.")
    elif word == "show":
        print("You have", box, "coins.")
    elif word != "quit":
        print("Sorry, I do not know that word.")
print("Goodbye!")
