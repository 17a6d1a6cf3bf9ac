def worth(text):
    return 0


print(worth("CAB"))
