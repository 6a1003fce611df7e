{% set measures = ['party_gap', 'member_distance'] %}
{% set quantities = measures + ['democratic_median', 'republican_median', 'median'] %}
{% set structure = structure_quantities().keys() | reject('eq', 'share_in_overlap') | list %}

with series as (
    select * from {{ ref('chamber_polarization') }}
),

-- Every state in every year, so that the panel is balanced.
years as (
    select release, unnest(generate_series(min(year), max(year)))::integer as year
    from series
    group by release
),

sizes as (
    select state, count(distinct chamber) as chambers from {{ ref('ref_chamber_sizes') }}
    group by state
),

states as (
    select * from {{ ref('ref_states') }}
    inner join sizes using (state)
),

long_values as (
    select state, year, chamber, measure as quantity, value, std_error, status, evidence from series
    union all
    select
        state, year, chamber, if(party = 'all', 'median', party || '_median') as quantity,
        median as value, std_error, status, null as evidence
    from {{ ref('party_positions') }}
),

chambers as (
    select
        state,
        year,
        chamber,
        {% for quantity in quantities %}
            max(value) filter (where quantity = '{{ quantity }}') as {{ quantity }},
            max(std_error) filter (where quantity = '{{ quantity }}') as {{ quantity }}_se,
        {% endfor %}
        max(status) filter (where quantity = 'party_gap') as status,
        max(status) filter (where quantity = 'member_distance') as distance_status,
        first(evidence order by evidence is null, quantity != 'party_gap') as evidence
    from long_values
    group by all
),

seated as (
    select chambers.*, seats.democrats, seats.republicans, seats.others
    from chambers
    left join {{ ref('chamber_composition') }} as seats using (state, year, chamber)
),

-- A state's chambers err together, so they are added up draw by draw. A chamber with no draws is
-- published, and adds nothing to the spread.
drawn_totals as (
    select
        state,
        year,
        draw,
        {% for measure in measures %}
            sum({{ measure }}) as {{ measure }},
        {% endfor %}
    from {{ ref('chamber_draws') }}
    group by all
),

spreads as (
    select
        state,
        year,
        {% for measure in measures %}
            stddev({{ measure }} order by draw) as {{ measure }},
        {% endfor %}
    from drawn_totals
    group by all
),

-- A mean of whichever chamber happens to be known would jump when the other one starts.
means as (
    select
        state,
        year,
        {% for measure, status in [('party_gap', 'status'), ('member_distance', 'distance_status')] %}
            if(count(seated.{{ measure }}) = states.chambers, avg(seated.{{ measure }}), null) as mean_{{ measure }},
            if(
                count(seated.{{ measure }}) = states.chambers and bool_or(seated.{{ status }} != 'published'),
                max(spreads.{{ measure }}) / states.chambers,
                null
            ) as mean_{{ measure }}_se,
        {% endfor %}
        bool_or(list_has_any([seated.status, seated.distance_status], ['filled', 'nowcast'])) as is_estimated
    from seated
    inner join states using (state)
    left join spreads using (state, year)
    group by state, year, states.chambers
),

{% for chamber in ['house', 'senate'] %}
    {{ chamber }} as (
        select * from seated
        where chamber = '{{ chamber }}'
    ),
{% endfor %}

structure as (
    select
        state,
        year,
        {% for chamber in ['house', 'senate'] %}
            {% for name in structure %}
                max(value) filter (chamber = '{{ chamber }}' and quantity = '{{ name }}') as {{ chamber }}_{{ name }},
            {% endfor %}
        {% endfor %}
    from {{ ref('chamber_structure') }}
    group by all
),

features as (
    {{ features_side_by_side(ref('feature_values')) }}
)

select
    state,
    year,
    states.state_name,
    states.fips,
    states.icpsr,
    states.region,
    years.release,
    means.* exclude (state, year),
    {% for chamber in ['house', 'senate'] %}
        {% for quantity in quantities %}
            {{ chamber }}.{{ quantity }} as {{ chamber }}_{{ quantity }},
            {{ chamber }}.{{ quantity }}_se as {{ chamber }}_{{ quantity }}_se,
        {% endfor %}
        {% for name in ['democrats', 'republicans', 'others', 'status', 'distance_status', 'evidence'] %}
            {{ chamber }}.{{ name }} as {{ chamber }}_{{ name }},
        {% endfor %}
    {% endfor %}
    features.* exclude (state, year),
    {{ dataset() }} as dataset,
    structure.* exclude (state, year)
from states
cross join years
left join means using (state, year)
left join house using (state, year)
left join senate using (state, year)
left join structure using (state, year)
left join features using (state, year)
order by state, year
