# Students never see this. Each line that it prints is a right answer.
print(int("{{bits}}", 2))
