with sittings as (
    select distinct state, chamber, year from {{ ref('legislator_scores') }}
),

-- Nebraska's rosters name no parties.
steps as (
    select state, chamber, year, unnest(['democratic', 'republican']) as party
    from sittings
    semi join (select * replace (year + 1 as year) from sittings) as before using (state, chamber, year)
    where state != 'NE'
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

moves as (
    select
        state,
        year,
        chamber,
        party,
        if(lag(year) over series = year - 1, median - lag(median) over series, null) as total_change,
        if(status = 'published', lag(status) over series, status) as status
    from {{ ref('party_positions') }}
    window series as (partition by state, chamber, party order by year)
),

drawn as (
    select *, replace(quantity, '_turnover', '') as party
    from {{ ref('int_member_figures') }}
    semi join {{ ref('int_followed_years') }} using (state, year, chamber)
)

-- Within a release each member has one score, so all of a published change is turnover.
select
    counted.*,
    if(moves.status = 'published', moves.total_change, drawn.value) as median_change,
    drawn.lower_80,
    drawn.upper_80,
    round(moves.total_change - median_change, 12) + 0 as rescoring_change,
    moves.total_change,
    moves.status
from counted
left join moves using (state, year, chamber, party)
left join drawn using (state, year, chamber, party)
order by state, chamber, party, year
