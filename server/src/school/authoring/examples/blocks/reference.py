print(int(input()) * 8)
