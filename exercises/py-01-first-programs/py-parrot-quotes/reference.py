name = "{{name}}"
food = "{{food}}"
print(name, "wants", food)
# print("Hello")
print("food")
print(food + food)
