SELECT name, age FROM pets WHERE age > 4 ORDER BY age DESC;
