SELECT thing, COUNT(*) FROM lost WHERE collected = 'yes' GROUP BY thing ORDER BY COUNT(*) DESC;
