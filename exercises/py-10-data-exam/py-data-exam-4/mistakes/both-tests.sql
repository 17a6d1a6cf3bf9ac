SELECT name, speed FROM carpets WHERE holes = 0 AND price < 20 ORDER BY speed DESC;
