select d.name, d.price as cost from dragons d where d.seats > 2 and d.breathes in ('bubbles') order by cost asc
