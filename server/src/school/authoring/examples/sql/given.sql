CREATE TABLE pets (name TEXT, kind TEXT, age INTEGER);
INSERT INTO pets VALUES
  ('Biscuit', 'dog', 7),
  ('Pickle', 'cat', 2),
  ('Nibbles', 'rabbit', 4),
  ('Shadow', 'cat', 11),
  ('Pepper', 'dog', 7);
