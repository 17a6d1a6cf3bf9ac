stack = [{{first}}]
for key in {{keys}}:
    if key == 0:
        undone = stack.pop()
    else:
        stack.append(key)
