def greet(address):
    address = address.replace(" ", "")
    at = address.find("@")
    name = address[0:at].upper()
    return "Hello, " + name + "!"
