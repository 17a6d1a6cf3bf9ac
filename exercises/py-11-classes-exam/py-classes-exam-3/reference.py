left = {{left}}
right = {{right}}
right.append(left.pop())
right.append(left.pop())
left.append({{new}})
left.append(right.pop())
