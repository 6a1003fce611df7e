-- today
select year, evidence, count(*) as chambers, printf('%.0f%%', 100 * avg(share_scored)) as "mean share scored",
    printf('± %.2f', avg(upper_80 - lower_80) / 2) as "mean 80% range of the gap"
from chamber_polarization semi join chamber_rankings using (state, chamber, measure, year) where measure = 'party_gap'
group by year, evidence order by evidence desc

-- nowcast_errors
select if(design like 'vintage%', design || ' ' || release, design) as test, measure, max(n) as cases,
    max(rmse) filter (model = 'last_value') as "last_value RMSE",
    max(rmse_ratio) filter (model = 'drift') as drift,
    max(rmse_ratio) filter (model = 'chamber_model') as chamber_model,
    max(rmse_ratio) filter (model = 'without_votes') as without_votes,
    max(printf('**%.3f** (%.2f to %.2f)', rmse_ratio, ratio_lower_95, ratio_upper_95)) filter (model = 'nowcast') as nowcast
from nowcast_summary where graded = 'level'
group by design, release, measure order by test desc, measure desc

-- by_evidence
pivot (
    select if(design like 'vintage%', design || ' ' || release, design) as test, evidence, measure, horizon::varchar as horizon, rmse_ratio, coverage_80
    from nowcast_horizon_scores where horizon <= 4 and design != 'rolling' and evidence in ('votes', 'roster')
    union all
    select if(design like 'vintage%', design || ' ' || release, design) as test, evidence, measure, 'all', rmse_ratio, coverage_80
    from nowcast_evidence_scores where model = 'nowcast' and design != 'rolling' and evidence in ('votes', 'roster')
) on horizon using any_value(printf('%.2f, %.0f%%', rmse_ratio, 100 * coverage_80))
order by test desc, evidence desc, measure desc

-- medians
pivot (
    select if(design like 'vintage%', design || ' ' || release, design) as test, party,
        printf('%.2f, %.0f%%', rmse_ratio, 100 * coverage_80) as result
    from party_position_scores where model = 'nowcast' and design != 'rolling'
) on party in ('democratic', 'republican', 'all') using any_value(result) order by test desc

-- voted
select group_name as "published score", members as newcomers, states, guess_rmse as "RMSE of the guess", rmse as "RMSE with votes",
    rmse_ratio as ratio, printf('%.0f%%', 100 * coverage_80) as "within 1.28 score_sd"
from voted_score_errors where length(group_name) > 3 order by group_name

-- halves
with cases as (
    select *, (predicted - actual) ** 2 as squared,
        sum(squared * case model when 'nowcast' then -1 when 'without_votes' then 1 end) over (partition by state, measure) > 0 as is_helped
    from nowcast_backtest
    left join read_csv(getvariable('results') || '/../halves.csv') using (state)
    where design = 'rolling_stale' and is_headline and evidence = 'votes' and year <= 2020
)
select coalesce(half, 'all') as "group", measure, count(distinct state) as states,
    count(distinct state) filter (is_helped) as "where votes help", count(*) filter (model = 'nowcast') as cases,
    sqrt(sum(squared) filter (model = 'without_votes') / sum(squared) filter (model = 'last_value')) as without_votes,
    sqrt(sum(squared) filter (model = 'nowcast') / sum(squared) filter (model = 'last_value')) as nowcast,
    printf('%.0f%%', 100 * avg((actual between lower_80 and upper_80)::int) filter (model = 'nowcast')) as "inside 80%"
from cases group by measure, rollup (half)
order by measure desc, list_position(['first five', 'deciding', 'held out'], half)

-- state_coverage
pivot (
    select group_name as state, measure, printf('%.0f%%', 100 * coverage_80) as held
    from nowcast_coverage where design = 'rolling_stale' and grouped_by = 'state'
    qualify min(coverage_80) over (partition by group_name) < 0.5
) on measure using any_value(held) order by state

-- ranges
pivot (
    select if(design like 'vintage%', design || ' ' || release, design) as test, measure, graded, printf('%.0f%%', 100 * coverage_80) as held
    from range_coverage where design != 'rolling'
) on graded in ('rank', 'change') using any_value(held) order by test desc, measure desc

-- oldest_vintage
select measure, count(*) as cases, sqrt(sum((predicted - actual) ** 2) / sum((predicted - predicted_change - actual) ** 2)) as nowcast
from nowcast_backtest where (design, release, model) = ('vintage', '2018-07', 'nowcast') and horizon <= 4
group by measure order by measure desc

-- coverage
select if(design like 'vintage%', design || ' ' || release, design) as test, measure, printf('%.0f', 100 * coverage_80) as "inside 80%",
    printf('%.0f', 100 * share_below_80) as below, printf('%.0f', 100 * share_above_80) as above,
    printf('%.0f', 100 * coverage_95) as "inside 95%", mean_half_width_80 as "mean 80% half-width"
from nowcast_coverage where grouped_by = 'all' order by test desc, measure desc
