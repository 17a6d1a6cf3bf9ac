queue = ["{{a}}", "{{b}}", "{{c}}", "{{d}}"]
queue.append("{{e}}")
served = queue.pop(0)
queue.remove("{{leaves}}")
print(served)
print(len(queue))
print(queue[1])
print(queue[-1])
