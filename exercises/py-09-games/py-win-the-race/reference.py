print({{goal}} % ({{most}} + 1))
