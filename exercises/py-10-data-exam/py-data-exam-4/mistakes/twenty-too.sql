SELECT name, speed FROM carpets WHERE holes = 0 OR price <= 20 ORDER BY speed DESC;
