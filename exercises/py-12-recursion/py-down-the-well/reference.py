def bucket(metres):
    if metres == 0:
        print("Splash")
    else:
        print("Down", metres)
        bucket(metres - {{step}})
        print("Up", metres)


bucket({{depth}})
