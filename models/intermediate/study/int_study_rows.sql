with settings as (
    select * from {{ ref('int_settings') }}
),

releases as (
    select * from {{ ref('stg_shor_mccarty') }}
),

required as (
    select * from {{ ref('int_study_features') }}
),

required_values as (
    select features.* from {{ ref('int_filled_features') }} as features
    inner join required on features.feature = required.feature
),

labels as (
    select
        releases.state,
        releases.year,
        max(releases.member_distance) filter (where releases.chamber = 'house') as house,
        max(releases.member_distance) filter (where releases.chamber = 'senate') as senate
    from releases
    inner join settings on releases.release = settings.study_release
    group by all
),

complete as (
    select state, year from required_values
    group by all
    having count(*) = (select count(*) from required)
),

-- As in the paper, a row needs both chambers' labels, which leaves Nebraska out.
state_years as (
    select
        state,
        year,
        labels.house,
        labels.senate,
        coalesce(
            list_contains(settings.study_years, year)
            and complete.state is not null
            and labels.house + labels.senate is not null,
            false
        ) as is_study_row,
        year = settings.score_year and complete.state is not null as is_score_row
    from labels
    full join complete using (state, year)
    cross join settings
),

wanted_years as (
    select 'study_years' as var_name, unnest(study_years) as year from settings
    union all
    select 'score_year' as var_name, score_year as year from settings
),

empty_years as (
    select * from wanted_years
    where not exists (
        select 1 from state_years
        where
            state_years.year = wanted_years.year
            and if(wanted_years.var_name = 'score_year', state_years.is_score_row, state_years.is_study_row)
    )
),

absent_features as (
    select empty_years.year, string_agg(distinct required.feature, ', ' order by required.feature) as names
    from empty_years
    cross join required
    anti join required_values
        on empty_years.year = required_values.year and required.feature = required_values.feature
    group by all
),

problems as (
    select
        1 as priority,
        'The var study_release is ' || study_release || ', which is not in data/raw/shor_mccarty. '
        || 'Run `polarization fetch`, or choose another release.' as problem
    from settings
    where not exists (select 1 from labels)
    union all
    select
        2 as priority,
        'The var ' || empty_years.var_name || ' asks for ' || empty_years.year || ', which has no data for '
        || coalesce(absent_features.names, 'any state with every feature and, to be studied, both labels')
        || '.' as problem
    from empty_years
    left join absent_features on empty_years.year = absent_features.year
    union all
    select
        3 as priority,
        'The vars study_years and feature_set leave ' || count(distinct state)
        || ' states to study, and the models need 20.' as problem
    from state_years
    where is_study_row
    having count(distinct state) < 20
)

select * from state_years
where (
    select error(arg_min(problems.problem, problems.priority)) from problems
    having count(*) > 0
) is null
