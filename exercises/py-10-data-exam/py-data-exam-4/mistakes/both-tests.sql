SELECT name, speed FROM carpets WHERE holes = 0 AND price < {{limit}} ORDER BY speed DESC;
