import turtle

# My pattern is called:

turtle.color("teal")
