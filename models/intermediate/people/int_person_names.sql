with links as (
    {{ unbundle(ref('learn_people'), 'links') }}
)

select member_release, person_id, string_agg(spellings, '|' order by spellings) as spellings
from links
group by all
