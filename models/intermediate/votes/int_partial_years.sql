with roll_calls as (
    select state, year, chamber, source_file, session from {{ ref('int_roll_calls') }}
    where is_telling and not is_picked
),

-- Any roll call shows that a session was sitting, though it be unanimous or a committee's.
sittings as (
    select distinct state, year, source_file, session, month(voted_on) as month
    from {{ ref('stg_roll_calls') }}
),

months as (
    select state, year, chamber, list(distinct month) filter (month is not null) as months
    from (select distinct * from roll_calls) as sessions
    inner join sittings using (state, year, source_file, session)
    group by all
),

counts as (
    select state, year, chamber, count(*) as roll_calls from roll_calls
    group by all
),

years as (
    select
        counts.*,
        months.months,
        if(year % 2 = 1, in_odd_years, in_even_years) as closing_month,
        -- Many states hold a long session and a short one by turns.
        median(roll_calls) over (
            partition by counts.state, chamber, year % 2
            rows between unbounded preceding and unbounded following exclude current row
        ) as usual_roll_calls
    from counts
    inner join months using (state, year, chamber)
    asof inner join {{ ref('ref_closing_months') }} as closing
        on counts.state = closing.state and counts.year >= closing.first_year
)

select
    state,
    year,
    chamber,
    case
        when closing_month is null then 'There is no regular session in this year.'
        when months is null then 'The votes have no dates.'
        when list_max(months) < closing_month then 'The votes end before a regular session usually does.'
        when
            list_min(months) > least(greatest(closing_month - 1, 2), 5)
            or not list_has_any(months, [closing_month, closing_month + 1])
            then 'The votes miss part of the regular session, and may be from a special one.'
        when roll_calls < usual_roll_calls / 3 then 'The votes are under a third of those of like years.'
    end as partial_reason
from years
