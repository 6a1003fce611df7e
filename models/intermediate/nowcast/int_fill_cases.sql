with clocks as (
    select *, {{ election_clock('elections_seated', 'year') }} as clock from {{ ref('int_elections_seated') }}
),

published as (
    select
        scores.*,
        clocks.clock,
        lead(scores.year) over (partition by scores.state, scores.chamber, scores.measure order by scores.year)
            as next_year
    from {{ ref('int_published_quantities') }} as scores
    inner join clocks using (state, chamber, year)
    where scores.release = (select settings.nowcast_release from {{ ref('int_nowcast_settings') }} as settings)
),

-- True holes, and holes of up to ten years made by hiding published values.
spans as (
    select
        state,
        chamber,
        measure,
        opening.year as from_year,
        closing.year as to_year,
        opening.value as from_value,
        closing.value as to_value,
        opening.clock as from_clock,
        closing.clock as to_clock,
        closing.year = opening.next_year as is_hole,
        unnest(range(opening.year + 1, closing.year))::integer as year
    from published as opening
    inner join published as closing using (state, chamber, measure)
    where closing.year - opening.year between 2 and 11 or closing.year = opening.next_year
),

placed as (
    select
        spans.*,
        published.value as actual,
        (clocks.clock - spans.from_clock) / (spans.to_clock - spans.from_clock) as part_way
    from spans
    inner join clocks using (state, chamber, year)
    left join published using (state, chamber, measure, year)
    where spans.is_hole or published.value is not null
)

select
    state,
    chamber,
    measure,
    from_year,
    to_year,
    year,
    is_hole,
    least(to_year - from_year - 1, 10) as hole_years,
    actual,
    part_way,
    from_value + (to_value - from_value) * part_way as filled,
    from_value + (to_value - from_value) * (year - from_year) / (to_year - from_year) as straight_line,
    from_value as last_value,
    -- The spread of a random walk that is pinned at both ends.
    sqrt(part_way * (1 - part_way) * (to_clock - from_clock)) as spread
from placed
