select name, speed from carpets where not (holes > 0 and price >= {{limit}}) order by 2 desc
