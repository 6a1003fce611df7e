with releases as (
    select release, state, chamber, year, member_distance, party_gap
    from {{ ref('stg_shor_mccarty') }}
)

-- Unpivoting drops nulls: a chamber with one party has a distance but no gap.
select release, state, chamber, measure, year, value
from releases
unpivot (value for measure in (member_distance, party_gap))
