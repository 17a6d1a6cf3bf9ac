print(int("{{more}}").bit_length())
