SELECT * FROM dragons;
