CREATE TABLE lost (thing TEXT, place TEXT, collected TEXT);
INSERT INTO lost VALUES
  ('glove', 'dock', 'no'),
  ('sock', 'gym', 'no'),
  ('helmet', 'dock', 'yes'),
  ('spoon', 'cafe', 'no'),
  ('sock', 'cafe', 'no'),
  ('spoon', 'gym', 'yes'),
  ('sock', 'gym', 'no'),
  ('glove', 'gym', 'no'),
  ('sock', 'dock', 'yes');
