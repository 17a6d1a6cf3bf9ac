depth = int(input("How deep is the well? "))
climb = int(input("How far does it climb? "))
slip = int(input("How far does it slip? "))
