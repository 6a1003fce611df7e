with draws as (
    select draw, year, quantity, value, status = 'published' as is_published from {{ ref('national_draws') }}
),

shown as (
    select * from draws
    where (year, quantity) not in (
        select years.year, years.measure from {{ ref('int_national_years') }} as years
        where not years.has_rosters
    )
    union all
    select
        draw,
        year,
        'mean_party_gap' as quantity,
        sum(if(draws.quantity = 'republican_median', 1, -1) * draws.value) as value,
        bool_and(draws.is_published) as is_published
    from draws
    where {{ is_party_median('draws.quantity') }}
    group by draw, year
),

latest as (
    select * from shown
    qualify year = max(year) over (partition by quantity)
),

drawn as (
    select
        quantity,
        earlier.year as from_year,
        latest.year,
        draw,
        latest.value - earlier.value as move,
        latest.is_published and earlier.is_published as is_published,
        max(move) filter (quantity = 'mean_party_gap') over (partition by earlier.year, draw) as gap_move,
        case quantity when 'democratic_median' then -1 when 'republican_median' then 1 end as side
    from latest
    inner join shown as earlier using (quantity, draw)
    where earlier.year < latest.year
),

changes as (
    select
        quantity,
        from_year,
        year,
        side,
        avg(move order by draw) as change,
        {{ drawn_bounds('move', 'is_published') }},
        side * change / nullif(avg(gap_move order by draw), 0) as share,
        quantile_cont(side * move / nullif(gap_move, 0), [0.1, 0.9]) filter (not is_published) as share_bounds,
        -- As printed, so that a range from 0.00 counts as including zero.
        round(least(side * change, side * lower_80, side * upper_80), 2) > 0 as moved_outward
    from drawn
    group by quantity, from_year, year, side
),

judged as (
    select *, side is not null and bool_and(moved_outward) over (partition by from_year) as has_share from changes
)

select
    * exclude (side, share, share_bounds, moved_outward, has_share),
    if(has_share, judged.share, null) as share_of_change,
    if(has_share, share_bounds[1], null) as share_lower_80,
    if(has_share, share_bounds[2], null) as share_upper_80,
    {{ dataset() }} as dataset
from judged
order by quantity, from_year
