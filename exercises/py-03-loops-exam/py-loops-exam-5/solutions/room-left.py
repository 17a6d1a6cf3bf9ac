room = {{limit}}
count = 0
lorry = int(input("First lorry: "))
while lorry <= room:
    if lorry < 1:
        print("That cannot be right.")
    else:
        room = room - lorry
        count = count + 1
    lorry = int(input("Next lorry: "))
print("The ferry leaves with", count, "lorries.")
