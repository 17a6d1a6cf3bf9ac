naps = {{naps}}
print(naps != {{other}})
if naps > {{naps}}:
    print("Play")
    print("Eat")
else:
    print("Sleep")
print("Naps", naps)
