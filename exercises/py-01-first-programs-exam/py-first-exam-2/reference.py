bag = {{start}}
jar = bag + {{more}}
bag = bag * 2
jar = jar + bag
bag = jar - 1
