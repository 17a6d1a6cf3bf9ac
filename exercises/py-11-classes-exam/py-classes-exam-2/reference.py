print({{start}} * 2 + {{x}} + {{y}})
