def greet(address):
    address = address.___
    at = address.___
    name = address[___].upper()
    return ___
