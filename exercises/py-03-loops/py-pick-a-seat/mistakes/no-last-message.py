while True:
    seat = int(input("Which seat? "))
    if seat >= 1 and seat <= 30:
        break
        print("Enjoy the film in seat", seat)
    else:
        print("There is no such seat.")
