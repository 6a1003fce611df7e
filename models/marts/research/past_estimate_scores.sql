with graded as (
    select
        *,
        -- What would have been published, had the later release left the origin's value alone.
        last_value + actual_change as unrevised
    from {{ ref('past_estimates') }}
    where actual is not null
)

select
    version,
    measure,
    actual_release,
    min(year) as first_year,
    max(year) as last_year,
    count(*)::integer as n,
    {% for name, error in [
        ('rmse', 'actual - value'),
        ('last_value_rmse', 'actual - last_value'),
        ('change_rmse', 'unrevised - value'),
        ('no_change_rmse', 'unrevised - last_value'),
    ] %}
        sqrt(avg(({{ error }}) ** 2 order by state, chamber, year)) as {{ name }},
    {% endfor %}
    avg(({{ is_within('actual', 80) }})::integer) as coverage_80,
    avg(({{ is_within('actual', 95) }})::integer) as coverage_95,
    avg(({{ is_within('unrevised', 80) }})::integer) as change_coverage_80,
    avg(({{ is_within('unrevised', 95) }})::integer) as change_coverage_95,
    {{ dataset() }} as dataset,
    promised,
    avg(promise_held_80::integer) as promised_coverage_80,
    avg(promise_held_95::integer) as promised_coverage_95,
    avg(level_held_80::integer) as coverage_80_with_revision,
    avg(level_held_95::integer) as coverage_95_with_revision
from graded
group by all
order by all
