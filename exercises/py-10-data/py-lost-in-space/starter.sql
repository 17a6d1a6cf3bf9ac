SELECT * FROM lost;
