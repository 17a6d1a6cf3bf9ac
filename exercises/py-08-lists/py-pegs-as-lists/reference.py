left = {{disks}}
right = [{{base}}]
while len(left) > 1:
    disk = left.pop()
    right.append(disk)
print(right)
