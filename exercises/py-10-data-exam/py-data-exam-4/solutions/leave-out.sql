select name, speed from carpets where not (holes > 0 and price >= 20) order by 2 desc
