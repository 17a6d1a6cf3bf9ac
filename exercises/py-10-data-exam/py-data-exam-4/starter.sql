SELECT * FROM carpets;
