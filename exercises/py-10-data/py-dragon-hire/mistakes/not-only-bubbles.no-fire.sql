SELECT name, price FROM dragons WHERE breathes != 'fire' AND seats >= 3 ORDER BY price;
