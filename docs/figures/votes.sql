-- votes_today
with members as (
    from legislator_scores qualify year = max(year) over ()
),
chambers as (
    select distinct state, chamber, evidence from chamber_polarization
    where year = (select max(year) from members)
)
select any_value(year) as year,
    (select format('{} of {}', count(*) filter (evidence = 'votes'), count(*)) from chambers) as "chambers that rest on votes",
    format('{:.1f}%', 100 * avg((basis = 'published')::int)) as "members with a published score",
    format('{:.1f}%', 100 * avg((basis = 'votes')::int)) as "with a score from votes",
    format('{:.1f}%', 100 * avg((basis = 'none')::int)) as "with neither"
from members
-- votes_missing
with chambers as (
    select state, chamber, year, evidence from chamber_polarization semi join chamber_rankings using (state, chamber, measure, year)
),
causes as (
    select state, chamber, case
        when not bool_or(is_used) then 'no usable votes'
        when max(vote_coverage.year) filter (is_used) < any_value(chambers.year) - 1 then 'no usable votes from this year or last'
        else 'votes that are too few, or run against the published scores'
    end as cause
    from chambers join vote_coverage using (state, chamber)
    where evidence != 'votes' group by state, chamber
),
states as (
    select cause, state || if(count(*) = 2, '', ' ' || min(chamber)) as name from causes group by cause, state
)
select cause, string_agg(name, ', ' order by name) as chambers from states group by cause order by cause

-- record
select
    count(distinct state) as states,
    min(year) || ' to ' || max(year) as years,
    format('{:t,}', count(*)) as "roll calls",
    format('{:t,}', count(*) filter (is_counted)) as counted,
    format('{:.0f}%', 100 * avg((title is not null)::integer) filter (is_counted and year >= 2023))
        as "of those since 2023, with a title",
    format('{:.1f} million', (select count(*) / 1e6 from member_votes)) as "members' votes"
from roll_calls;
