SELECT * FROM pets;
