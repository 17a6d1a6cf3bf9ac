while True:
    seat = int(input("Which seat? "))
    if seat >= 1 and seat <= 30:
        print("Enjoy the film in seat", seat)
        break
    print("There is no such seat.")
