CREATE TABLE carpets (name TEXT, speed INTEGER, holes INTEGER, price INTEGER);
INSERT INTO carpets VALUES
  ('Breeze', 40, 0, 15),
  ('Patch', 55, 6, 10),
  ('Storm', 99, 2, 150),
  ('Comet', 90, 0, 200),
  ('Dusty', 12, 1, {{limit}});
