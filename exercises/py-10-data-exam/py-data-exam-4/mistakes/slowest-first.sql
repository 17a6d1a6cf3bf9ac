SELECT name, speed FROM carpets WHERE holes = 0 OR price < {{limit}} ORDER BY speed;
