for code in range({{low}} + 1, {{high}}):
    if code != {{skip}}:
        print(code)
