children = {{children}}
mangoes = {{mangoes}}
print(mangoes // children)
print(mangoes % children)

mangoes = {{few}}
print(mangoes % children)
