{% set most = 5 %}

-- A roll call whose list has more voters on a side than its tally cannot be sworn to.
with roll_calls as (
    select * from {{ ref('roll_calls') }}
    where is_counted and linked_yeas <= yeas and linked_nays <= nays
),

-- Each side of each roll call that divided a party. Someone of neither party is set against the whole chamber.
sides as (
    {% for group, prefix in [('democratic', 'democratic'), ('republican', 'republican'), ('all', 'linked')] %}
        {% for vote, other in [('yea', 'nay'), ('nay', 'yea')] %}
            select
                roll_call_id,
                coalesce(session, '') || ' ' || coalesce(bill, roll_call_id) as subject,
                motion,
                voted_on,
                '{{ group }}' as peers,
                '{{ vote }}' as vote,
                {{ prefix }}_{{ vote }}s as with_them,
                {{ prefix }}_{{ other }}s as against_them
            from roll_calls
            where least(with_them, against_them) > 0
            {{ 'union all' if not (loop.last and group == 'all') }}
        {% endfor %}
    {% endfor %}
),

-- First the votes against most of their party, then its closest splits. Within each, passage comes first.
ordered as (
    select
        *,
        dense_rank() over (order by subject) as subject_number,
        row_number() over (
            order by
                with_them >= against_them asc,
                motion not in ('passage', 'override') asc,
                with_them / (with_them + against_them) asc,
                voted_on desc,
                roll_call_id asc,
                peers asc,
                vote asc
        ) as place
    from sides
),

members as (
    select
        *,
        coalesce(counted_party, 'all') as peers,
        dense_rank() over (order by state, chamber, term_first_year, member_id) as term_number
    from {{ ref('int_voting_members') }}
    where
        is_well_linked
        and (counted_party is not null or coalesce(party, 'other') = 'other' or {{ is_nonpartisan() }})
),

by_bill as (
    select term_number, subject_number, min(place) as place
    from {{ ref('member_votes') }}
    inner join members using (year, chamber, member_id)
    inner join ordered using (roll_call_id, peers, vote)
    group by all
),

chosen as (
    select term_number, min(place, {{ most }}) as places from by_bill
    group by all
),

terms as (
    select distinct term_number, state, chamber, term_first_year, member_id from members
),

numbered as (
    select term_number, unnest(places) as place, generate_subscripts(places, 1)::integer as position from chosen
)

select
    state,
    chamber,
    term_first_year,
    member_id,
    position,
    roll_call_id,
    vote,
    if(peers = 'all', null, with_them - 1) as party_with_them,
    if(peers = 'all', null, against_them) as party_against_them,
    {{ dataset() }} as dataset
from numbered
inner join terms using (term_number)
inner join ordered using (place)
order by state, chamber, term_first_year, member_id, position
