print({{bits}} + int("{{times}}").bit_length() - 1)
