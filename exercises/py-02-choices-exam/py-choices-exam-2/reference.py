power = {{power}}
jobs = {{jobs}}
if power > 50 or jobs > 10:
    power = power - 20
    if power > 50:
        jobs = jobs + 10
    else:
        jobs = jobs - 1
if power < 50 and jobs == {{jobs}}:
    power = 100
else:
    power = power + jobs
jobs = jobs * 2
