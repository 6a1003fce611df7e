{% set cutoff = 'member_release, scores_through' %}
{% set shrinkage = size('members_at_the_mean') %}

-- As of a cutoff, scores_through, a member is known if they had sat by then and have a score.
-- Everyone else is an entrant, described by what was known then and by the seat that they took.
with sitting as (
    select *, {{ side('party') }} as side from {{ ref('int_sitting_members') }}
),

known as (
    select * from {{ ref('int_known_members') }}
),

baselines as (
    select * from {{ ref('int_party_baselines') }}
),

-- Entrants are followed for as long as any design looks ahead, and from today's cutoff for good.
reaches as (
    select
        releases.member_release,
        list(releases.live_cutoff) as live_cutoffs,
        max(settings.longest_horizon + releases.lag) as reach
    from {{ ref('int_member_releases') }} as releases
    cross join {{ ref('int_nowcast_settings') }} as settings
    group by all
),

-- Whoever sits in the first year after a gap in the record may have come at any time.
recorded_years as (
    select distinct member_release, state, chamber, year + 1 as first_year from sitting
),

-- How much further from the centre than their party each known member stands.
leanings as (
    select
        known.*,
        known.last_year = scores_through as is_sitting,
        (known.side * (known.score - baselines.party_mean))::decimal(12, 6) as extremity
    from known
    inner join baselines using ({{ cutoff }}, state, party)
    where known.side != 0
),

-- Each mean is shrunk toward zero, as if a few more members stood at their party's mean.
recent_entrants as (
    select
        {{ cutoff }},
        state,
        party,
        {% for span in [2, 6] %}
            {% set recent = 'filter (where first_year > scores_through - ' ~ span ~ ')' %}
            sum(extremity) {{ recent }}::double / (count(*) {{ recent }} + {{ shrinkage }}) as last_{{ span }},
        {% endfor %}
    from leanings
    inner join recorded_years using (member_release, state, chamber, first_year)
    group by all
),

chambers as (
    select {{ cutoff }}, state, chamber, party, sum(extremity)::double / (count(*) + {{ shrinkage }}) as extremity
    from leanings
    where is_sitting
    group by all
),

districts as (
    select
        {{ cutoff }},
        state,
        chamber,
        district,
        side,
        count(*) filter (where is_sitting) as holders,
        sum(extremity) filter (where is_sitting)::double / nullif(holders, 0) as sitting_extremity,
        sum(extremity)::double / (count(*) + 1) as past_extremity
    from leanings
    group by {{ cutoff }}, state, chamber, district, side
),

opponents as (
    select * replace (-side as side) from districts
),

-- After redistricting, a district's name may mean another place. Returning members tell.
maps as (
    select {{ cutoff }}, known.state, chamber, later.year, avg((known.district = later.district)::integer) as same_map
    from known
    inner join sitting as later using (member_release, member_id, chamber)
    where known.last_year = scores_through and later.year > scores_through
    group by all
),

careers as (
    select * from sitting
    qualify row_number() over (partition by member_release, member_id order by year, chamber) = 1
),

arrivals as (
    select
        * rename (party as listed_party, side as listed_side),
        lag(member_id) over (partition by member_release, person_id order by year, member_id) as former_id,
        -- Nebraska's rosters name no parties, so the backtest may not know its entrants' either.
        careers.party is null or {{ is_nonpartisan() }} as is_party_unknown
    from careers
),

switchers as (
    select {{ cutoff }}, member_id as former_id, -extremity as moderation from leanings
),

-- An entrant of unknown party is a case for each party.
cases as (
    select *
    from arrivals
    inner join baselines using (member_release, state)
    inner join reaches using (member_release)
    where
        (arrivals.year > baselines.scores_through or arrivals.score is null)
        and (
            arrivals.year <= baselines.scores_through + reaches.reach
            or list_contains(reaches.live_cutoffs, baselines.scores_through)
        )
        and if(arrivals.is_party_unknown, baselines.side != 0, baselines.party = arrivals.listed_party)
    union all by name
    -- For a year with no roster: someone of each party, of whom nothing else is known.
    select *, false as is_party_unknown, scores_through as year from baselines
)

-- The model's inputs are the columns named x_<input>.
select
    {{ cutoff }},
    state,
    chamber,
    cases.member_id,
    party,
    side,
    cases.is_party_unknown,
    if(cases.member_id is null, null, year) as entry_year,
    if(recorded_years.first_year is null or cases.is_party_unknown, null, cases.score) as actual,
    cases.party_mean,
    cases.party_sd,
    cases.party_share,
    -- From 1, where the entrant's party held the seat at the cutoff, to -1 where the other did.
    maps.same_map * (coalesce(districts.holders, 0) - coalesce(opponents.holders, 0))
    / nullif(coalesce(districts.holders, 0) + coalesce(opponents.holders, 0), 0) as seat_held,
    greatest(year - scores_through, 0) as x_years,
    recent_entrants.last_2 as x_entrants_2,
    recent_entrants.last_6 as x_entrants_6,
    chambers.extremity as x_chamber,
    side * (cases.national_mean - cases.party_mean) as x_nation,
    maps.same_map * districts.sitting_extremity as x_predecessor,
    maps.same_map * districts.past_extremity as x_district,
    maps.same_map * opponents.past_extremity as x_district_opponents,
    greatest(-seat_held, 0) as x_seat_gained,
    (former_id is not null)::integer as x_switched,
    coalesce(switchers.moderation, 0) as x_before_switch
from cases
left join recorded_years using (member_release, state, chamber, first_year)
left join recent_entrants using ({{ cutoff }}, state, party)
left join chambers using ({{ cutoff }}, state, chamber, party)
left join maps using ({{ cutoff }}, state, chamber, year)
left join districts using ({{ cutoff }}, state, chamber, district, side)
left join opponents using ({{ cutoff }}, state, chamber, district, side)
left join switchers using ({{ cutoff }}, former_id)
