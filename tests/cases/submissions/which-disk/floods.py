def which_disk(m):
    while True:
        print("x" * 1000)
