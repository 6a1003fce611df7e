{% set parties = ['democratic', 'republican'] %}

with members as (
    select * from {{ ref('int_voting_members') }}
),

tallies as (
    select
        roll_call_id,
        bool_or(is_well_linked) as is_well_linked,
        {% for vote in ['yea', 'nay'] %}
            (count(*) filter (vote = '{{ vote }}'))::integer as linked_{{ vote }}s,
            {% for party in parties %}
                (count(*) filter (vote = '{{ vote }}' and counted_party = '{{ party }}'))::integer
                    as {{ party }}_{{ vote }}s,
            {% endfor %}
        {% endfor %}
    from {{ ref('member_votes') }}
    inner join members using (year, chamber, member_id)
    group by all
),

joined as (
    select
        calls.* exclude (yeas, nays),
        labels.* exclude (roll_call_id, state),
        tallies.* exclude (roll_call_id),
        coalesce(is_well_linked, false) and not {{ is_nonpartisan() }} as has_parties
    from {{ ref('int_roll_calls') }} as calls
    inner join {{ ref('int_roll_call_labels') }} as labels using (state, roll_call_id)
    cross join {{ ref('int_nowcast_settings') }} as settings
    left join tallies using (roll_call_id)
    where year <= settings.nowcast_through
)

select
    roll_call_id,
    state,
    year,
    chamber,
    voted_on,
    if(publisher = 'table', null, session) as session,
    bill,
    title,
    question,
    motion,
    result,
    url,
    coalesce(stated_yeas, linked_yeas) as yeas,
    coalesce(stated_nays, linked_nays) as nays,
    {% for party in parties %}
        if(has_parties, {{ party }}_yeas, null) as {{ party }}_yeas,
        if(has_parties, {{ party }}_nays, null) as {{ party }}_nays,
    {% endfor %}
    is_telling and not is_picked as is_counted,
    if(has_parties, {{ side_of('democratic') }} * {{ side_of('republican') }} = -1, null) as is_party_line,
    publisher,
    stated_yeas is not null as is_sources_tally,
    linked_yeas,
    linked_nays,
    case
        when is_repeat then 'repeat'
        when not is_telling then 'lopsided'
        when is_picked then 'picked'
    end as why_not_counted,
    source_file,
    {{ dataset() }} as dataset
from joined
order by state, chamber, year, voted_on, session, roll_call, roll_call_id
