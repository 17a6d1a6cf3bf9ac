class Goat:
    def __init__(self, weight):
        self.weight = weight

    def eat(self, food):
        self.weight += food


bella = Goat({{weight}})
momo = Goat({{weight}})
pet = bella
pet.eat({{hay}})
print(bella.weight, momo.weight)
pet = momo
momo.eat({{grass}})
print(bella.weight, pet.weight)
