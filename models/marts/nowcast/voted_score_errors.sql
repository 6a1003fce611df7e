with voted as (
    {{ unbundle(ref('learn_backtest'), 'voted') }}
),

-- The newcomers of the headline rolling cases in each year with votes, beside the score that was hidden.
cases as (
    select
        voted.*,
        sitting.score as actual,
        if(sitting.source = 'member_file', 'scored after the votes', 'scored before the votes') as timing
    from voted
    inner join {{ ref('int_past_members') }} as sitting using (member_release, member_id, year)
    inner join {{ ref('int_nowcast_settings') }} as settings on voted.release = settings.nowcast_release
    where
        sitting.score is not null
        and voted.made_in >= settings.first_headline_origin and voted.year - voted.made_in <= settings.headline_horizon
)

select
    coalesce(state, timing, 'all') as group_name,
    count(*)::integer as n,
    count(distinct member_id)::integer as members,
    sqrt(avg((guess - actual) ** 2 order by guess - actual)) as guess_rmse,
    sqrt(avg((score - actual) ** 2 order by score - actual)) as rmse,
    rmse / guess_rmse as rmse_ratio,
    avg((abs(score - actual) <= 1.2816 * score_sd)::integer) as coverage_80,
    {{ dataset() }} as dataset,
    count(distinct state)::integer as states
from cases
group by grouping sets ((), (timing), (state))
having count(*) > 0
order by all
