def which_disk(m):
    while True:
        choice = input("1 to go on, 2 to stop: ")
        if choice == "2":
            break
    return 1
