with cautions as (
    select
        state,
        year,
        chamber,
        measure,
        string_agg(caution, ' ' order by position) as caution,
        bool_or(kind = 'no_party') as has_no_figure,
        bool_or(kind in ('no_party', 'no_party_at_start')) as has_no_change
    from {{ ref('chamber_cautions') }}
    group by all
),

latest as (
    select *, count(*) over (partition by chamber, measure)::integer as chambers_ranked
    from {{ ref('chamber_rankings') }}
    left join cautions using (state, year, chamber, measure)
),

ends as (
    select
        state,
        year,
        chamber,
        min(member_id) filter (party = 'democratic') as furthest_left_id,
        min(member_id) filter (party = 'republican') as furthest_right_id
    from {{ ref('legislator_scores') }}
    where outermost = 'furthest'
    group by all
),

gaps as (
    select * from latest
    where measure = 'party_gap'
),

distances as (
    select * from latest
    where measure = 'member_distance'
)

select
    state,
    chamber,
    states.state_name,
    chambers.chamber_name,
    year,
    series.as_of,
    series.status,
    series.evidence,
    {% for column, name in [
        ('value', 'party_gap'), ('lower_80', 'party_gap_lower_80'), ('upper_80', 'party_gap_upper_80'),
        ('rank', 'rank'), ('rank_lower_80', 'rank_lower_80'), ('rank_upper_80', 'rank_upper_80')
    ] %}
        if(gaps.has_no_figure, null, gaps.{{ column }}) as {{ name }},
    {% endfor %}
    gaps.chambers_ranked,
    {% for name in ['change_10y', 'change_10y_lower_80', 'change_10y_upper_80'] %}
        if(gaps.has_no_change, null, gaps.{{ name }}) as {{ name }},
    {% endfor %}
    distances.value as member_distance,
    distances.lower_80 as member_distance_lower_80,
    distances.upper_80 as member_distance_upper_80,
    seats.democrats,
    seats.republicans,
    seats.others,
    {{ majority('seats') }} as majority,
    series.share_scored,
    gaps.caution,
    distances.caution as member_distance_caution,
    {{ dataset() }} as dataset,
    seats.open_seats,
    ends.furthest_left_id,
    ends.furthest_right_id
from gaps
inner join {{ ref('chamber_polarization') }} as series using (state, year, chamber, measure)
inner join {{ ref('ref_chamber_names') }} as chambers using (state, chamber)
inner join {{ ref('states') }} as states using (state)
left join ends using (state, year, chamber)
left join distances using (state, year, chamber)
left join {{ ref('chamber_composition') }} as seats using (state, year, chamber)
order by state, chamber
