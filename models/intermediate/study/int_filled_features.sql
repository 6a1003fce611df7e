with observed as (
    select * from {{ ref('int_observed_features') }}
),

features as (
    select * from {{ ref('ref_features') }}
),

neighbours as (
    select
        observed.*,
        coalesce(features.carry_years, 0) as carry_years,
        lag(observed.year) over series as previous_year,
        lead(observed.year) over series as next_year,
        lead(observed.value) over series as next_value,
        lead(observed.source_file) over series as next_file
    from observed
    left join features on observed.feature = features.feature
    -- One year's count of incidents says too little about the next.
    where observed.feature != 'mass_shootings'
    window series as (partition by observed.state, observed.feature order by observed.year)
),

holes as (
    select *, unnest(range(year + 1, next_year)) as missing_year from neighbours
),

interpolated as (
    select
        state,
        missing_year as year,
        feature,
        holes.value + (next_value - holes.value) * (missing_year - holes.year) / (next_year - holes.year) as value,
        'interpolated' as method,
        if(holes.source_file = next_file, next_file, holes.source_file || ' + ' || next_file) as source_file
    from holes
),

carried as (
    select
        state,
        unnest(list_concat(
            if(previous_year is null, range(year - carry_years, year), []),
            if(next_year is null, range(year + 1, year + 1 + carry_years), [])
        )) as year,
        feature,
        value,
        'carried' as method,
        source_file
    from neighbours
)

select * from observed
union all by name
select * from interpolated
union all by name
select * from carried
