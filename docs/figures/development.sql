-- speeds
select
    'training networks, ' || networks || ' at a time' as "our code for", 'MLPRegressor' as "fastest peer",
    "times the fastest peer's speed"::varchar as "times as fast"
from read_csv(getvariable('results') || '/trainer.csv', all_varchar = true)
where trainer = 'our loop' and networks in ('1', '1000')
union all
select 'ideal points, in the median of ten chambers', '`pscl::ideal`, whose points correlate ' || correlation || ' with ours', "times as fast"
from read_csv(getvariable('results') || '/ideal_points.csv', all_varchar = true) where chamber = 'median'
union all
select 'adding a table of ' || MB::integer || ' MB', 'pandas', printf('%.2f', 1 / "times pandas, which checks nothing")
from read_csv(getvariable('results') || '/reading.csv') where MB > 10
