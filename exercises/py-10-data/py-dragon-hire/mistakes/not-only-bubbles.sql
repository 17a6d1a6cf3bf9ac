SELECT name, price FROM dragons WHERE seats >= 3 ORDER BY price;
