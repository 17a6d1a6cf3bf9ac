code = ord("{{letter}}")
key = {{key}}
print(code)
print(code - ord("A"))
print(chr(code + key))
print((24 + key) % 26)
