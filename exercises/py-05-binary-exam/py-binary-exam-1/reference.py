print(format(int("{{number}}"), "b"))
print(format(int("{{number}}"), "07b"))
print(format(int("{{number}}"), "08b"))
