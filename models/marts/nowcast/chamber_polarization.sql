with series as (
    select * from {{ ref('int_series') }}
    where {{ is_measure() }}
),

revisions as (
    select measure, age, sqrt(sum(squared order by earlier_release, later_release) / sum(n)) as revision_sd
    from {{ ref('int_revisions') }}
    group by all
),

seats as (
    select * from {{ ref('int_seats') }}
    where democrats is not null and republicans is not null
),

-- An estimate without seats of its own is judged by the last that are known.
aged as (
    select
        series.*,
        least(releases.last_year - series.year, 10) as age,
        coalesce(
            series.measure = 'party_gap' and least(seats.democrats, seats.republicans) = 0
            and (series.status = 'nowcast' or series.year = seats.year),
            false
        ) as is_stand_in
    from series
    inner join {{ ref('int_member_releases') }} as releases using (release)
    asof left join seats on series.state = seats.state and series.chamber = seats.chamber and series.year >= seats.year
),

-- The publishers give three decimals, so figures that agree to six are equal, and share a rank.
ranked as (
    select
        state,
        year,
        chamber,
        measure,
        value,
        rank() over (peers order by round(value, 6) desc) as own_rank,
        bool_or(status != 'published') over peers as has_estimates
    from aged
    where not is_stand_in and evidence is distinct from 'projection'
    window peers as (partition by year, chamber, measure)
),

draws as (
    select state, year, chamber, measure, list(value order by draw) as draws
    from {{ ref('chamber_draws') }}
    unpivot (value for measure in (party_gap, member_distance))
    semi join (select * from series where status != 'published') as estimates using (state, year, chamber, measure)
    group by all
),

-- A published value is the same in every draw.
drawn as (
    select
        ranked.*,
        coalesce(draws.draws, repeat([ranked.value], (select max(len(any_one.draws)) from draws as any_one))) as drawn
    from ranked
    left join draws using (state, year, chamber, measure)
    where ranked.has_estimates
),

each_draw as (
    select state, year, chamber, measure, unnest(drawn) as value, generate_subscripts(drawn, 1) as draw from drawn
),

drawn_ranks as (
    select *, rank() over (partition by year, chamber, measure, draw order by round(value, 6) desc) as drawn_rank
    from each_draw
),

rank_bounds as (
    select state, year, chamber, measure, quantile_disc(drawn_rank, [0.1, 0.9]) as bounds
    from drawn_ranks
    group by all
),

ends as (
    select state, year, chamber, measure, value, draws from aged
    left join draws using (state, year, chamber, measure)
    where not is_stand_in
),

changes as (
    select
        state,
        later.year,
        chamber,
        measure,
        later.value - earlier.value as change,
        list_aggregate(list_transform(
            range(1, len(coalesce(later.draws, earlier.draws)) + 1),
            lambda draw: coalesce(later.draws[draw], later.value) - coalesce(earlier.draws[draw], earlier.value)
        ), 'quantile_cont', [0.1, 0.9]) as bounds
    from ends as later
    inner join ends as earlier using (state, chamber, measure)
    where earlier.year = later.year - 10
)

select
    state,
    year,
    chamber,
    measure,
    aged.value,
    aged.status,
    aged.lower_80,
    aged.upper_80,
    aged.lower_95,
    aged.upper_95,
    -- A nowcast's bounds already allow for revisions.
    if(aged.status = 'nowcast', 0, revisions.revision_sd) as revision_sd,
    seats.democratic_share is not null as has_seat_counts,
    aged.release,
    {{ dataset() }} as dataset,
    aged.std_error,
    aged.evidence,
    aged.share_scored,
    aged.as_of,
    aged.carried_offset,
    aged.is_stand_in,
    ranked.own_rank::integer as rank,
    -- Among near ties, a chamber's own rank can be a rare one. Its range takes it in.
    if(ranked.has_estimates, least(rank_bounds.bounds[1], ranked.own_rank), null)::integer as rank_lower_80,
    if(ranked.has_estimates, greatest(rank_bounds.bounds[2], ranked.own_rank), null)::integer as rank_upper_80,
    changes.change as change_10y,
    changes.bounds[1] as change_10y_lower_80,
    changes.bounds[2] as change_10y_upper_80
from aged
left join revisions using (measure, age)
left join seats using (state, chamber, year)
left join ranked using (state, year, chamber, measure)
left join rank_bounds using (state, year, chamber, measure)
left join changes using (state, year, chamber, measure)
order by state, chamber, measure, year
