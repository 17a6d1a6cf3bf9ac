class Plant:
    def __init__(self, name, height):
        self.name = name
        self.height = height

    def water(self, cups):
        self.height += cups * 2

    def __str__(self):
        return f"{self.name} {self.height} cm"


a = Plant("Bamboo", {{tall}})
b = Plant("Mint", {{low}})
a.water({{first}})
b.water({{second}})
a.water(1)
print(b)
print(a)
