SELECT name, price FROM dragons WHERE breathes = 'bubbles' OR seats >= 3 ORDER BY price;
