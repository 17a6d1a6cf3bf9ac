SELECT thing, SUM(collected != 'yes') AS waiting FROM lost GROUP BY thing HAVING waiting > 0 ORDER BY waiting DESC, thing;
