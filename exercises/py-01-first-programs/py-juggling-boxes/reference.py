left = {{first}}
right = {{second}}
air = left
left = right
right = air
air = left + right
