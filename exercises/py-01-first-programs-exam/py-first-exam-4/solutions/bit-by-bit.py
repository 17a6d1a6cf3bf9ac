edge = "{{edge}}"
sign = edge + input("Who lives here? ")
sign = sign + "{{middle}}" + input("Which room? ")
print("Here is your sign:", sign + edge)
