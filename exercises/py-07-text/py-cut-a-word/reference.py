word = "{{word}}"
print(len(word))
print(word[1])
print(word[-1])
print(word[{{cut}}])
