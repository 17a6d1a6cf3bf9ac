print({{shells}} - {{shells}} % ({{most}} + 1))
