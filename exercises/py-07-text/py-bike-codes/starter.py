def is_bike_code(code):
    return True


print(is_bike_code("KL204"))
print(is_bike_code("K9204"))
