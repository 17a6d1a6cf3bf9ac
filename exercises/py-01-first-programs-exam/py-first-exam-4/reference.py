name = input("Name? ")
room = input("Room? ")
print("{{edge}}" + name + "{{middle}}" + room + "{{edge}}")
