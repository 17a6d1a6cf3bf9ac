def greet(address):
    address = address.strip()
    at = address.find("@")
    name = address[:at].upper()
    return f"Hello, {name}!"
