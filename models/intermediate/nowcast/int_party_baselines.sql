{% set more = size('members_of_the_nation') %}

-- Decimals add up to the same sum in any order, as doubles do not.
with parties as (
    select
        member_release,
        scores_through,
        state,
        party,
        side,
        count(*) as members,
        sum(score::decimal(12, 6))::double / count(*) as party_mean,
        sum((score ** 2)::decimal(18, 9))::double - count(*) * party_mean ** 2 as squares
    from {{ ref('int_known_members') }}
    where last_year = scores_through and side != 0
    group by member_release, scores_through, state, party, side
),

nation as (
    select
        member_release,
        scores_through,
        party,
        avg(party_mean order by state) as national_mean,
        sum(squares order by state) / nullif(sum(members - 1), 0) as national_variance
    from parties
    group by all
),

major_parties as (
    select
        parties.* exclude (members, squares),
        nation.national_mean,
        parties.members / sum(parties.members) over (partition by member_release, scores_through, state) as party_share,
        -- The nation's spread counts as some more members.
        sqrt((parties.squares + {{ more }} * nation.national_variance) / (parties.members + {{ more - 1 }})) as party_sd
    from parties
    inner join nation using (member_release, scores_through, party)
)

select * from major_parties
union all by name
-- Independents and minor parties are looked for anywhere between the two.
select
    member_release,
    scores_through,
    state,
    'other' as party,
    0 as side,
    sum(major_parties.party_mean) / 2 as party_mean,
    greatest(sum(major_parties.side * major_parties.party_mean) / 2, max(major_parties.party_sd)) as party_sd
from major_parties
group by all
having count(*) = 2
