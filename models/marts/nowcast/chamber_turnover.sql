with sittings as (
    select state, chamber, year, list(distinct party) as parties from {{ ref('legislator_scores') }}
    where not {{ is_nonpartisan() }}
    group by all
),

year_before as (
    select * replace (year + 1 as year) from sittings
),

steps as (
    select
        state,
        chamber,
        year,
        majors.party,
        list_contains(sittings.parties, party) and list_contains(year_before.parties, party) as sits_in_both
    from sittings
    inner join year_before using (state, chamber, year)
    cross join (values ('democratic'), ('republican')) as majors (party)
),

counted as (
    select
        state,
        year,
        chamber,
        party,
        {% for name, aggregate in [('members', 'count(event)'), ('scored', 'count(current_score)')] %}
            {% for event in ['left', 'arrived'] %}
                ({{ aggregate }} filter (event = '{{ event }}'))::integer as {{ name }}_{{ event }},
            {% endfor %}
        {% endfor %}
        median(current_score) filter (event = 'left') as median_left,
        median(current_score) filter (event = 'arrived') as median_arrived
    from steps
    left join {{ ref('seat_changes') }} using (state, year, chamber, party)
    group by all
),

-- A party with no members has only a notional median, which nobody moved.
moves as (
    select
        state,
        year,
        chamber,
        party,
        if(lag(year) over series = year - 1, median - lag(median) over series, null) as total_change,
        if(status = 'published', lag(status) over series, status) as status
    from {{ ref('party_positions') }}
    left join steps using (state, year, chamber, party)
    window series as (partition by state, chamber, party order by year)
    qualify sits_in_both
),

drawn as (
    select *, replace(quantity, '_turnover', '') as party
    from {{ ref('int_member_figures') }}
    semi join {{ ref('int_followed_years') }} using (state, year, chamber)
)

-- Within a release each member has one score, so a published change is all turnover, if we know of any.
select
    counted.*,
    case
        when moves.status != 'published' then drawn.value
        when counted.members_left + counted.members_arrived > 0 then moves.total_change
        when moves.total_change is not null then 0
    end as median_change,
    if(median_change is null, null, drawn.lower_80) as lower_80,
    if(median_change is null, null, drawn.upper_80) as upper_80,
    round(moves.total_change - median_change, 12) + 0 as rescoring_change,
    moves.total_change,
    moves.status,
    {{ dataset() }} as dataset
from counted
left join moves using (state, year, chamber, party)
left join drawn using (state, year, chamber, party)
order by state, chamber, party, year
