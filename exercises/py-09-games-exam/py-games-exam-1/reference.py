print({{high}} * {{worth}} - {{least}})
