def bounces(height):
    # Write your code here.
    return 0


print(bounces({{high}}))
