-- ohio
select year, value, lower_80, upper_80, evidence
from chamber_polarization
where state = 'OH' and chamber = 'house' and measure = 'party_gap' and evidence in ('votes', 'roster')
order by year

-- headline
select
    if(design = 'vintage_stale', 'From the April 2023 release, graded on the next', 'From each year since 2010, within one release') as test,
    n as cases, printf('%.2f', rmse) as "our miss", printf('%.2f', rmse / rmse_ratio) as "miss of the last published figure",
    printf('%.0f%%', 100 * coverage_80) as "our 80% range held"
from nowcast_summary join (select * exclude (n) from nowcast_coverage) using (design, release, measure)
where (model, graded, grouped_by, measure) = ('nowcast', 'level', 'all', 'party_gap')
    and (design = 'rolling_stale' or (design, release) = ('vintage_stale', '2023-04'))
order by design desc
