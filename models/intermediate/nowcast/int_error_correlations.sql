with errors as (
    select errors.*
    from {{ ref('int_chamber_model_errors') }} as errors
    inner join {{ ref('int_nowcast_settings') }} as settings on errors.release = settings.nowcast_release
    where errors.scaled_error is not null and not errors.hides_seats
),

gaps as (
    select * from errors
    where measure = 'party_gap'
),

measures as (
    select corr(gaps.scaled_error, errors.scaled_error order by state, chamber, origin_year, year) as measures
    from gaps
    inner join errors using (state, chamber, origin_year, year)
    where errors.measure = 'member_distance'
),

chambers as (
    select corr(gaps.scaled_error, senates.scaled_error order by state, origin_year, year) as chambers
    from gaps
    inner join gaps as senates using (state, origin_year, year)
    where gaps.chamber < senates.chamber
),

occasions as (
    select
        avg(scaled_error order by scaled_error) ** 2 as shared,
        avg(scaled_error ** 2 order by scaled_error) as whole
    from gaps
    group by origin_year, year
),

nation as (
    select sum(shared order by shared) / sum(whole order by whole) as nation from occasions
)

select * from measures cross join chambers cross join nation
