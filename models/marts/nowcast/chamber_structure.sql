with series as (
    select * from {{ ref('int_series') }}
),

names as (
    select
        unnest({{ structure_quantities().keys() | list }}) as name,
        unnest({{ structure_quantities().values() | list }}) as quantity
),

-- A year's status is that of its distance, which every chamber has.
years as (
    select state, chamber, year, release, status
    from series
    semi join {{ ref('int_member_figures') }} using (state, chamber, year)
    where measure = 'member_distance' and evidence is distinct from 'seats'
),

printed as (
    select release, state, chamber, year, quantity, value
    from {{ ref('stg_shor_mccarty') }}
    unpivot (value for quantity in (democratic_sd, republican_sd))
),

drawn as (
    select
        state,
        year,
        chamber,
        names.name as quantity,
        coalesce(printed.value, figures.value) as value,
        if(printed.value is null, figures.lower_80, null) as lower_80,
        if(printed.value is null, figures.upper_80, null) as upper_80,
        case
            when printed.value is not null then 'published'
            when years.status = 'nowcast' then 'nowcast'
            else 'filled'
        end as status
    from years
    inner join {{ ref('int_member_figures') }} as figures using (state, chamber, year)
    inner join names using (quantity)
    left join printed using (release, state, chamber, year, quantity)
),

-- A projection takes the last majority that we know. There is none where open seats could decide it.
majorities as (
    select
        years.state,
        years.chamber,
        years.year,
        if(seats.democrats > seats.republicans, 'democratic_median', 'republican_median') as measure
    from years
    asof inner join {{ ref('int_seats') }} as seats
        on years.state = seats.state and years.chamber = seats.chamber and years.year >= seats.year
    where abs(seats.democrats - seats.republicans) > coalesce(seats.open_seats, 0)
),

quantities as (
    select * from drawn
    union all
    select state, year, chamber, 'majority_median' as quantity, value, lower_80, upper_80, status
    from majorities
    inner join series using (state, chamber, year, measure)
)

select quantities.* replace (year::integer as year), followed.evidence, {{ dataset() }} as dataset
from quantities
left join {{ ref('int_followed_years') }} as followed using (state, chamber, year)
where quantities.value is not null
order by state, chamber, quantity, year
