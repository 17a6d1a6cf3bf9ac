SELECT thing, COUNT(*) FROM lost WHERE collected = 'no' GROUP BY thing ORDER BY COUNT(*);
