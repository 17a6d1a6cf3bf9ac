name = input()
room = input()
print("{{edge}}" + name + "{{middle}}" + room + "{{edge}}")
