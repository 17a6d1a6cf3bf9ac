SELECT name, price FROM dragons WHERE breathes = 'bubbles' AND seats >= 3 ORDER BY price DESC;
