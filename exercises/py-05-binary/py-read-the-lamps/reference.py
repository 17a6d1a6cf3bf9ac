print(int("{{bits}}", 2))
