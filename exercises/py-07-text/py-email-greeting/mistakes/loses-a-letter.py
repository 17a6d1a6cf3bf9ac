def greet(address):
    address = address.strip()
    at = address.find("@")
    name = address[:at - 1].upper()
    return f"Hello, {name}!"
