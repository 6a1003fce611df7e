with series as (
    select * from {{ ref('int_series') }}
    where {{ is_measure() }} and year = lead_year
),

draws as (
    select draw, state, year, chamber, measure, value
    from {{ ref('chamber_draws') }}
    unpivot (value for measure in (party_gap, member_distance))
),

numbers as (
    select draw from draws
    union
    select 1 as draw
),

-- A published value is the same in every draw. The publishers give three decimals, so figures that
-- agree to six are equal, and share a rank.
drawn as (
    select
        state,
        chamber,
        measure,
        draw,
        (draws.value - series.value) / nullif(series.std_error, 0) as error,
        rank() over (partition by chamber, measure, draw order by round(series.value, 6) desc) as own_rank,
        rank() over (partition by chamber, measure, draw order by round(coalesce(draws.value, series.value), 6) desc)
            as drawn_rank
    from series
    cross join numbers
    left join draws using (draw, state, year, chamber, measure)
),

-- Among near ties, a chamber's own rank can be a rare one. Its range takes it in.
ranks as (
    select
        state,
        chamber,
        measure,
        own_rank,
        least(quantile_disc(drawn_rank, 0.1), own_rank) as lowest,
        greatest(quantile_disc(drawn_rank, 0.9), own_rank) as highest
    from drawn
    group by state, chamber, measure, own_rank
),

nation as (
    select chamber, measure, draw, count(error) as n, avg(error order by state) as error
    from drawn
    group by all
),

shared as (
    select chamber, measure, greatest(avg((n * error ** 2 - 1) / nullif(n - 1, 0) order by draw), 0) as share
    from nation
    group by all
),

changes as (
    select * rename (quantity as measure) from {{ ref('chamber_changes') }}
    where span = 'ten_years'
)

select
    state,
    chamber,
    measure,
    year,
    series.value,
    series.status,
    series.lower_80,
    series.upper_80,
    ranks.own_rank::integer as rank,
    ranks.lowest::integer as rank_lower_80,
    ranks.highest::integer as rank_upper_80,
    changes.change as change_10y,
    changes.lower_80 as change_10y_lower_80,
    changes.upper_80 as change_10y_upper_80,
    shared.share as shared_error_share,
    {{ dataset() }} as dataset
from series
inner join ranks using (state, chamber, measure)
inner join shared using (chamber, measure)
left join changes using (state, chamber, measure, year)
order by measure, chamber, rank, state
