CREATE TABLE dragons (name TEXT, breathes TEXT, seats INTEGER, price INTEGER);
INSERT INTO dragons VALUES
  ('Ember', 'fire', 4, 50),
  ('Foam', 'bubbles', 6, 120),
  ('Puddle', 'bubbles', 3, 35),
  ('Frost', 'ice', 5, 70),
  ('Pop', 'bubbles', 2, 20),
  ('Suds', 'bubbles', 8, 80),
  ('Spark', 'fire', 1, 15);
